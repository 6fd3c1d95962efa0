package acct.formats.dataset;

import org.jspecify.annotations.Nullable;

public record DirectiveRow(
        @Doc("its file") String file,
        @Doc("its first line") int line,
        @Doc("its last continuation line") int lastLine,
        @Doc("the last line of its construct") int endLine,
        @Doc("the enclosing function") @Nullable String function,
        @Doc("such as `parallel loop`") String name,
        @Doc("the directive on one line, from its name on") String text,

        @Doc("whether it ran; NULL if the recording cannot show that, as for `loop`") @Nullable
        Boolean ran) {}
