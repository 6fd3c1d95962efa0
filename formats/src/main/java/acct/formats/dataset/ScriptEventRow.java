package acct.formats.dataset;

import org.jspecify.annotations.Nullable;

public record ScriptEventRow(
        @Doc("the event's process") long process,
        @Doc("the event's `seq`") long seq,

        @Doc("the file of the innermost script frame with a line") @Nullable
        String file,

        @Doc("its line") @Nullable Long line,
        @Doc("its function") @Nullable String function) {}
