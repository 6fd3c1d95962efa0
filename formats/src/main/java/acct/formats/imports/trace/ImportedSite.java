package acct.formats.imports.trace;

import acct.formats.dialects.callbacks.CallbackEvent;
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
public record ImportedSite(
        ImportedAction action,
        @Nullable String file,
        long line,
        @Nullable String function,
        @Nullable String subject,
        boolean implicit) {

    public static ImportedSite cuda(ImportedAction action, String call, @Nullable String kernel) {
        return new ImportedSite(action, null, 0, call, kernel, false);
    }

    /** Another action at the same place. */
    public ImportedSite with(ImportedAction other, boolean isImplicit) {
        return new ImportedSite(other, file, line, function, subject, isImplicit);
    }

    ImportedSite in(@Nullable String otherFile) {
        return new ImportedSite(action, otherFile, line, function, subject, implicit);
    }

    /** The callback that the runtime would have sent to the collector, less the addresses that no tool keeps. */
    Callback callback(Callback.Target target, long bytes) {
        boolean copy = action == ImportedAction.UPLOAD || action == ImportedAction.DOWNLOAD;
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
