package acct.formats.convert;

import acct.formats.raw.Callback;
import org.jspecify.annotations.Nullable;

/**
 * What all repeats of an imported operation share.
 *
 * @param line 0 if unknown
 * @param function for a CUDA call, the call's name
 * @param subject a copy's variable, or a CUDA launch's kernel
 * @param implicit the runtime added it
 */
public record Origin(
        Action action,
        @Nullable String file,
        long line,
        @Nullable String function,
        @Nullable String subject,
        boolean implicit) {

    public static Origin cuda(Action action, String call, @Nullable String kernel) {
        return new Origin(action, null, 0, call, kernel, false);
    }

    /** Another action at the same place. */
    public Origin with(Action other, boolean isImplicit) {
        return new Origin(other, file, line, function, subject, isImplicit);
    }

    Origin in(@Nullable String otherFile) {
        return new Origin(action, otherFile, line, function, subject, implicit);
    }

    /** The callback that the runtime would have sent to the collector, less the addresses that no tool keeps. */
    Callback callback(Callback.Target target, long bytes) {
        boolean copy = action == Action.UPLOAD || action == Action.DOWNLOAD;
        return new Callback(
                action.event.number,
                null,
                target,
                new Callback.Reported(file, function, line, line),
                action.isCuda() ? CallbackEvent.PARENT_ROUTINE : Callback.UNKNOWN,
                implicit,
                copy ? new Callback.Data(subject, bytes, Callback.UNKNOWN, Callback.UNKNOWN) : null,
                action.isCuda() ? subject : null);
    }

    Callback site() {
        return callback(new Callback.Target(Callback.UNKNOWN, Callback.UNKNOWN, Callback.UNKNOWN), 0);
    }
}
