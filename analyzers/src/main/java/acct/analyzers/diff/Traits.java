package acct.analyzers.diff;

import acct.analyzers.Place;
import acct.analyzers.Run;
import acct.analyzers.profile.DirectiveProfile;
import acct.formats.UserPaths;
import acct.formats.dataset.DirectiveRow;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a directive can be known by in another version of its source. */
final class Traits {
    enum Trait {
        PATH,
        FILE,
        FUNCTION,
        NAME,
        TEXT,
        /** The lines below it: a kernel's loop. */
        BELOW,
        /** The lines above it. */
        ABOVE
    }

    private static final int NEIGHBOURS = 2;

    private final Run run;
    private final Set<String> otherFiles = new HashSet<>();

    /** @param other the run with which this one is compared */
    Traits(Run run, Run other) {
        this.run = run;
        other.sites().forEach(site -> otherFiles.add(UserPaths.baseName(String.valueOf(site.file()))));
    }

    /** Null if the run does not know one of the traits. */
    @Nullable
    String key(DirectiveProfile directive, Set<Trait> traits) {
        StringBuilder key = new StringBuilder();
        for (Trait trait : traits) {
            String part = part(directive, trait);
            if (part == null) {
                return null;
            }
            key.append(part).append('\n');
        }
        return key.toString();
    }

    private @Nullable String part(DirectiveProfile directive, Trait trait) {
        Place place = directive.place();
        String path = Objects.requireNonNullElse(place.file(), "");
        return switch (trait) {
            case PATH -> path;
            // A file that only one run has may be another such file, renamed.
            case FILE -> otherFiles.contains(UserPaths.baseName(path)) ? UserPaths.baseName(path) : "";
            case FUNCTION -> String.valueOf(place.function());
            case NAME -> directive.name();
            case TEXT -> squeeze(directive.text());
            case BELOW -> neighbours(place, 1);
            case ABOVE -> neighbours(place, -1);
        };
    }

    private @Nullable String neighbours(Place place, int step) {
        Integer line = place.line();
        if (line == null) {
            return null;
        }
        DirectiveRow row = run.directive(place);
        int from = row != null && step > 0 ? row.lastLine() : line;
        StringBuilder text = new StringBuilder();
        for (int i = 1; i <= NEIGHBOURS; i++) {
            text.append(squeeze(Objects.requireNonNullElse(run.sourceLine(place.file(), from + i * step), "")));
        }
        // Braces alone tell no two places apart.
        return text.chars().anyMatch(Character::isLetter) ? text.toString() : null;
    }

    /** Blanks and, in Fortran, letter case mean nothing. */
    static String squeeze(String text) {
        StringBuilder squeezed = new StringBuilder();
        text.chars()
                .filter(c -> !Character.isWhitespace(c))
                .forEach(c -> squeezed.append(Character.toLowerCase((char) c)));
        return squeezed.toString();
    }
}
