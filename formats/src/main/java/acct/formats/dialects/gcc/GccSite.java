package acct.formats.dialects.gcc;

import acct.formats.dataset.Kind;
import acct.formats.model.ClauseNames;
import acct.formats.model.Motion;
import acct.formats.model.PresentTable;
import acct.formats.model.ProcessTables;
import acct.formats.model.Site;
import acct.formats.model.SiteState;
import acct.formats.place.Clauses;
import acct.formats.raw.EntryCall;
import acct.formats.source.Directive;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the source adds to the lists of data that GCC passes at a site. */
final class GccSite extends SiteState {
    /** Its data may have been present since start-up, out of sight. */
    final boolean touchesDeclared;

    final Set<String> barePointers;
    final boolean mayHaveDefault;

    /** The model's version at the site's last call. */
    long lastVersion = -1;

    private final boolean hasFirstprivate;
    private final boolean hasCopyin;
    private int @Nullable [] kinds;

    // Of the last call.
    Kind kind = Kind.QUERY;
    boolean knowsKinds;
    boolean hasPointers;

    /** The variable of each entry, where it is known. */
    @Nullable
    String[] names = {};

    GccSite(Site site, ProcessTables tables) {
        super(site, tables);
        Directive directive = site.directive();
        mayHaveDefault = directive == null || Clauses.has(directive, "default");
        hasFirstprivate = directive != null && Clauses.has(directive, "firstprivate");
        hasCopyin = directive != null && Clauses.has(directive, "copyin");
        barePointers = barePointers();
        touchesDeclared = touchesDeclared();
    }

    /** The names of entered data that a kernel in C uses, though none of its clauses has them. */
    private Set<String> barePointers() {
        Directive directive = site.directive();
        if (directive == null || site.isFortran()) {
            return Set.of();
        }
        Set<String> names = new HashSet<>(directive.body().mentioned());
        names.retainAll(program.entered);
        names.removeAll(ClauseNames.all(directive));
        return names;
    }

    /** Whether the site can concern data that a `declare` directive elsewhere has mapped. */
    private boolean touchesDeclared() {
        Directive directive = site.directive();
        Set<String> declared = program.declared;
        if (declared.isEmpty() || directive == null) {
            return !declared.isEmpty();
        }
        return !directive.name().equals("declare")
                && !(Collections.disjoint(declared, ClauseNames.all(directive))
                        && Collections.disjoint(declared, directive.body().mentioned()));
    }

    /** Whether an entry is a value that the kernel takes at once: a scalar, or an array if nothing is copied in. */
    boolean captures(EntryCall.Maps maps, int entry) {
        int kind = maps.kinds()[entry];
        if (MapKind.motion(kind) != Motion.TO) {
            return false;
        }
        return MapKind.isCaptured(kind, maps.sizes()[entry]) || (hasFirstprivate && !hasCopyin);
    }

    /** Whether the kernel names a declared variable whose address is not known. */
    boolean namesUnlistedDeclared(PresentTable present) {
        Directive directive = site.directive();
        return touchesDeclared
                && directive != null
                && directive.body().mentioned().stream()
                        .anyMatch(name -> program.declared.contains(name)
                                && present.allNamed(name).isEmpty());
    }

    /** GCC passes such an array as it does one in a `copyin` clause. */
    boolean hasFirstprivateArray(EntryCall.Maps maps) {
        Directive directive = hasFirstprivate ? site.directive() : null;
        if (directive == null) {
            return false;
        }
        long uploads = IntStream.range(0, maps.kinds().length)
                .filter(i -> MapKind.motion(maps.kinds()[i]) == Motion.TO
                        && !MapKind.isCaptured(maps.kinds()[i], maps.sizes()[i]))
                .count();
        return uploads
                > Objects.requireNonNullElse(Clauses.arguments(directive, "copyin"), List.of())
                        .size();
    }

    /** Works out what follows from the kinds in a call's list, which seldom differ from those of the site's last call. */
    void read(EntryCall call) {
        if (Arrays.equals(kinds, call.maps.kinds())) {
            return;
        }
        kinds = call.maps.kinds();
        kind = GccDialect.kind(call);
        knowsKinds = MapKind.areKnown(kinds);
        hasPointers = Arrays.stream(kinds).anyMatch(each -> MapKind.pointerSize(each, 0) > 0);
        // GCC leaves declared data out, and a kernel's implicit data would take its place in the list.
        names = touchesDeclared && kind == Kind.COMPUTE ? new String[kinds.length] : EntryNames.of(site, call.maps);
    }

    /** GCC maps a member that points to a section by itself, where the specification only attaches it. */
    boolean isAttachedPointer(EntryCall.Maps maps, int entry) {
        if (!hasPointers
                || maps.sizes()[entry] != Long.BYTES
                || MapKind.motion(maps.kinds()[entry]) != Motion.NEITHER) {
            return false;
        }
        for (int i = 0; i < maps.kinds().length; i++) {
            if (maps.addresses()[i] == maps.addresses()[entry] && MapKind.pointerSize(maps.kinds()[i], 0) > 0) {
                return true;
            }
        }
        return false;
    }
}
