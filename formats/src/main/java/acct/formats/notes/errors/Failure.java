package acct.formats.notes.errors;

import acct.formats.Signals;
import acct.formats.dataset.ErrorRow;
import acct.formats.dataset.ErrorRow.Cause;
import acct.formats.dataset.ErrorRow.Source;
import acct.formats.dataset.FrameRow;
import acct.formats.raw.Fields;
import acct.formats.raw.MalformedException;
import acct.formats.symbols.CodePlace;
import acct.formats.symbols.Symbols;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An error from a recording or from another tool, or a fact that came with one, on its way to being a row. */
public final class Failure {
    public final Source source;
    public final @Nullable String name;
    public final Cause cause;
    public String message;
    public long repeats = 1;
    public boolean teardown;
    public @Nullable Integer thread;
    public @Nullable Long timeNs;
    public @Nullable Long seq;
    public @Nullable Integer site;
    public @Nullable Integer code;
    public @Nullable Boolean fatal;
    public @Nullable Long device;
    public @Nullable Long address;
    public @Nullable Long bytes;

    // A log names a place, where a recording has frames.
    public @Nullable String file;
    public long line;
    public @Nullable String function;
    List<Frame> frames = List.of();

    public Failure(Source source, @Nullable String name, Cause cause, String message) {
        this.source = source;
        this.name = name;
        this.cause = cause;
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
        Failure failure = new Failure(source, name, foreign ? Cause.OTHER : diagnosis.cause(), text);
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
        Failure failure = new Failure(Source.SIGNAL, name, cause, message);
        failure.code = number;
        failure.fatal = !handled;
        failure.address = hasAddress ? address : null;
        return failure;
    }

    static Failure ofExit(int status) {
        Failure failure = new Failure(Source.EXIT, null, Cause.EXIT, "exit status " + status);
        failure.code = status;
        failure.fatal = true;
        return failure;
    }

    public static Failure ofCuda(String function, int code, long bytes) {
        Failure failure =
                new Failure(Source.CUDA, function, CudaErrors.cause(code), CudaErrors.message(function, code));
        failure.code = code;
        failure.bytes = bytes > 0 ? bytes : null;
        return failure;
    }

    static Failure ofRefusal(long bytes) {
        String message = "acc_malloc returns null for " + Long.toUnsignedString(bytes) + " bytes";
        Failure failure = new Failure(Source.RUNTIME, "acc_malloc", Cause.OUT_OF_MEMORY, message);
        failure.bytes = bytes > 0 ? bytes : null;
        return failure;
    }

    static Failure ofDump(@Nullable String kernel) {
        String message = kernel == null
                ? "the driver's dump shows a fault"
                : "the driver's dump shows a fault in " + Symbols.readable(kernel);
        return new Failure(Source.CUDA, kernel, kernel == null ? Cause.DEVICE_FAULT : Cause.FAULTING_KERNEL, message);
    }

    /** A script's innermost frame counts even without a line. */
    Frame frame() {
        return !frames.isEmpty() && frames.get(0).owner() == FrameRow.Owner.SCRIPT
                ? frames.get(0)
                : Frame.innermost(frames);
    }

    public ErrorRow row(int process, int id, CodePlace place) {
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
                device,
                address,
                bytes,
                place.file(),
                place.line() > 0 ? place.line() : null,
                place.function());
    }
}
