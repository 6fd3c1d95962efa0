package acct.formats.convert;

import acct.formats.errors.ErrorRow;
import acct.formats.symbols.CodePlace;
import org.jspecify.annotations.Nullable;

/** An error that another tool kept, or an entry of a present table that was printed with one. */
public final class ImportedError {
    public final ErrorRow.Cause cause;
    public final ErrorRow.Source source;
    public String message;
    public @Nullable Integer code;
    public @Nullable Long timeNs;
    public @Nullable Long device;
    public @Nullable Long address;
    public @Nullable Long bytes;
    public @Nullable String file;
    public long line;
    public @Nullable String function;
    public long repeats = 1;
    public boolean teardown;

    private final @Nullable String name;

    @Nullable
    Integer thread;

    @Nullable
    Long seq;

    @Nullable
    Integer site;

    public ImportedError(ErrorRow.Source source, @Nullable String name, ErrorRow.Cause cause, String message) {
        this.source = source;
        this.name = name;
        this.cause = cause;
        this.message = message;
    }

    /** A runtime names a directive, whose line may need correcting. A sanitizer names any statement. */
    boolean isAtDirective() {
        return file != null && source == ErrorRow.Source.RUNTIME;
    }

    /** Its place as that of an event which any directive can send, at its start or its end. */
    Origin origin() {
        return new Origin(
                cause == ErrorRow.Cause.MAPPING ? Action.CREATE : Action.WAIT, file, line, function, null, true);
    }

    /** An OpenACC runtime ends the process with every error that it prints. */
    ErrorRow row(int process, int id, CodePlace place) {
        Boolean fatal = (source == ErrorRow.Source.RUNTIME && cause.isError()) ? Boolean.TRUE : null;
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
