package acct.formats.place;

import acct.formats.source.Directive;
import org.jspecify.annotations.Nullable;

/** A directive in its file. There is one object for each, so they compare by identity. */
public final class FoundDirective {
    private final Source source;
    private final Directive directive;
    private final int index;

    FoundDirective(Source source, Directive directive, int index) {
        this.source = source;
        this.directive = directive;
        this.index = index;
    }

    public Source source() {
        return source;
    }

    public Directive directive() {
        return directive;
    }

    /** The directive so many places further on in the file, if there is one. */
    public @Nullable FoundDirective sibling(int distance) {
        int at = index + distance;
        return at < 0 || at >= source.directives().size()
                ? null
                : source.directives().get(at);
    }

    @Override
    public String toString() {
        return source.path() + ":" + directive.line();
    }
}
