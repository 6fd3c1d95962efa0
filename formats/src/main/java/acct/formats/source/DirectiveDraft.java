package acct.formats.source;

import acct.formats.source.Directive.Body;
import org.jspecify.annotations.Nullable;

/** A directive or a look-alike while its file is being read; the later passes fill in its surroundings. */
final class DirectiveDraft {
    /** Why a line is no directive, and what was probably meant. */
    record Fault(String problem, String correction) {}

    final int line;
    final @Nullable String macro;
    int lastLine;
    int endLine;

    @Nullable
    Syntax syntax;

    @Nullable
    Fault fault;

    @Nullable
    String function;

    Body body = Body.EMPTY;

    DirectiveDraft(int line, int lastLine, @Nullable String macro) {
        this.line = line;
        this.lastLine = lastLine;
        this.macro = macro;
    }
}
