package acct.formats.dataset;

import org.jspecify.annotations.Nullable;

public record FrameRow(
        @Doc("the error's process") int process,
        @Doc("the error's `id`") int error,

        @Doc("from 0 for the innermost; script frames come first")
        int depth,

        @Doc("`script`, `program`, or `system` for a runtime's or the system's code")
        Owner owner,

        @Doc("the source file") @Nullable String file,
        @Doc("the line") @Nullable Integer line,
        @Doc("the function") @Nullable String function,

        @Doc("where the line is not known, `binary+0xoffset`") @Nullable
        String address) {

    public enum Owner {
        SCRIPT,
        PROGRAM,
        SYSTEM
    }
}
