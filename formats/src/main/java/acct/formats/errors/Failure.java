package acct.formats.errors;

import acct.formats.errors.ErrorRow.Cause;
import acct.formats.errors.ErrorRow.Source;
import acct.formats.raw.Fields;
import acct.formats.raw.MalformedException;
import acct.formats.raw.Signals;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One error as a note tells it, on its way to being a row. */
final class Failure {
    final Source source;
    final Cause cause;
    final @Nullable String name;
    final String message;
    List<Frame> frames = List.of();
    int thread;
    long timeNs;
    long repeats = 1;
    boolean teardown;

    @Nullable
    Long seq;

    @Nullable
    Integer site;

    @Nullable
    Integer code;

    @Nullable
    Boolean fatal;

    @Nullable
    Long address;

    @Nullable
    Long bytes;

    Failure(Source source, Cause cause, @Nullable String name, String message) {
        this.source = source;
        this.cause = cause;
        this.name = name;
        this.message = message;
    }

    static Failure ofMessage(Fields fields) throws MalformedException {
        String name = fields.optionalString();
        String text = fields.string().strip();
        boolean teardown = fields.number() != 0;
        Source source = fields.number() != 0 ? Source.PROGRAM : Source.RUNTIME;
        Diagnosis diagnosis = Diagnosis.of(text);
        // A program's own words about mappings need not be about OpenACC's.
        boolean foreign = source == Source.PROGRAM && diagnosis.cause() == Cause.MAPPING;
        Failure failure = new Failure(source, foreign ? Cause.OTHER : diagnosis.cause(), name, text);
        failure.teardown = teardown;
        failure.address = diagnosis.address();
        failure.bytes = diagnosis.bytes();
        return failure;
    }

    static Failure ofSignal(Fields fields) throws MalformedException {
        String exception = fields.optionalString();
        int number = fields.below(128);
        boolean isFault = fields.number() != 0;
        long address = fields.number();
        boolean handled = fields.number() != 0;
        boolean fromOutside = fields.number() != 0;
        String name = exception != null ? Symbols.readable(exception) : Signals.name(number);
        boolean hasAddress = isFault && (name.equals("SIGSEGV") || name.equals("SIGBUS"));
        String message = exception != null
                ? "uncaught exception of type " + name
                : name
                        + (hasAddress ? " at address 0x" + Long.toHexString(address) : "")
                        + (fromOutside ? ", sent by another process" : "");
        Cause cause = name.equals("std::bad_alloc")
                ? Cause.OUT_OF_MEMORY
                : exception != null || fromOutside || name.equals("SIGABRT") ? Cause.ABORT : Cause.CRASH;
        Failure failure = new Failure(Source.SIGNAL, cause, name, message);
        failure.code = number;
        failure.fatal = !handled;
        failure.address = hasAddress ? address : null;
        return failure;
    }

    static Failure ofExit(int status) {
        Failure failure = new Failure(Source.EXIT, Cause.EXIT, null, "exit status " + status);
        failure.code = status;
        failure.fatal = true;
        return failure;
    }

    static Failure ofCuda(String function, int code, long bytes) {
        Failure failure =
                new Failure(Source.CUDA, CudaErrors.cause(code), function, CudaErrors.message(function, code));
        failure.code = code;
        failure.bytes = bytes > 0 ? bytes : null;
        return failure;
    }

    static Failure ofRefusal(long bytes) {
        String message = "acc_malloc returns null for " + Long.toUnsignedString(bytes) + " bytes";
        Failure failure = new Failure(Source.RUNTIME, Cause.OUT_OF_MEMORY, "acc_malloc", message);
        failure.bytes = bytes > 0 ? bytes : null;
        return failure;
    }

    static Failure ofDump(@Nullable String kernel) {
        String message = kernel == null
                ? "the driver's dump shows a fault"
                : "the driver's dump shows a fault in " + Symbols.readable(kernel);
        return new Failure(Source.CUDA, kernel == null ? Cause.DEVICE_FAULT : Cause.FAULTING_KERNEL, kernel, message);
    }

    /** A script's innermost frame counts even without a line. */
    Frame frame() {
        return !frames.isEmpty() && frames.get(0).owner() == FrameRow.Owner.SCRIPT
                ? frames.get(0)
                : Frame.innermost(frames);
    }

    ErrorRow row(int process, int id) {
        Frame frame = frame();
        return new ErrorRow(
                process,
                id,
                thread,
                timeNs,
                seq,
                site,
                source,
                name,
                cause,
                code,
                message,
                fatal,
                teardown,
                repeats,
                null,
                address,
                bytes,
                frame.place().file(),
                frame.line(),
                frame.place().function());
    }
}
