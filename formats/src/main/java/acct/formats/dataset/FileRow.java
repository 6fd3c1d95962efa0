package acct.formats.dataset;

import org.jspecify.annotations.Nullable;

public record FileRow(
        @Doc("the path") String file,

        @Doc("true for an executable or a library, false for source")
        boolean isBinary,

        @Doc("`matches`; `newer` than the program, though it still fits; `changed`, and so not used; or `missing`")
        State state,

        @Doc("how it was found to differ, or why it could not be read") @Nullable
        String detail,

        @Doc("a source file's length in lines") @Nullable Integer lines) {

    public enum State {
        MATCHES,
        NEWER,
        CHANGED,
        MISSING
    }
}
