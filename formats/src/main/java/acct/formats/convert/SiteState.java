package acct.formats.convert;

import static acct.formats.parquet.Column.NULL;

import acct.formats.place.Clauses;
import acct.formats.place.Fit;
import acct.formats.raw.EntryCall;
import acct.formats.source.Directive;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What one process keeps of a site between its events. */
final class SiteState {
    final Site site;

    final int id;

    // The ids of its place's texts in the events table.
    final long fileText;
    final long functionText;

    /** Its data may have been present since start-up, out of sight. */
    final boolean touchesDeclared;

    final Set<String> barePointers;

    final boolean sectionMayHaveGaps;

    List<Use> uses = List.of();
    long usesSeq = NULL;

    /** The model's version at the site's last event. */
    long settledVersion = -1;

    /** While the version and the device are these, a kernel that callbacks report here has the same uses. */
    @Nullable
    Device settledDevice;

    final boolean mayHaveDefault;
    private final Program program;
    private final boolean hasFirstprivate;
    private final boolean hasCopyin;
    private final Map<String, Boolean> onlyRead = new HashMap<>();
    private int[] namedKinds = {};
    private @Nullable String[] names = {};

    SiteState(Site site, long fileText, long functionText, Program program) {
        this.program = program;
        this.barePointers = program.barePointers(site);
        this.site = site;
        this.id = site.id;
        this.fileText = fileText;
        this.functionText = functionText;
        this.touchesDeclared = program.touchesDeclared(site);
        this.sectionMayHaveGaps = ClauseNames.mayHaveGaps(site);
        Directive directive = site.directive();
        mayHaveDefault = directive == null || Clauses.has(directive, "default");
        hasFirstprivate = directive != null && Clauses.has(directive, "firstprivate");
        hasCopyin = directive != null && Clauses.has(directive, "copyin");
    }

    /** Whether an entry is a value that the kernel takes at once: a scalar, or an array if nothing is copied in. */
    boolean captures(EntryCall.Maps maps, int entry) {
        int kind = maps.kinds()[entry];
        if (MapKind.motion(kind) != MapKind.Motion.TO) {
            return false;
        }
        return MapKind.isCaptured(kind, maps.sizes()[entry]) || (hasFirstprivate && !hasCopyin);
    }

    /** Whether the data is a scalar that no clause gives the kernel, which then has a copy of the host's value. */
    boolean takesByValue(String variable, Mapping mapping) {
        Directive directive = site.directive();
        return directive != null
                && mapping.size() <= MapKind.LARGEST_SCALAR
                && !directive.name().startsWith("kernels")
                && !program.sectioned.contains(variable)
                && !program.declared.contains(variable)
                && !ClauseNames.all(directive).contains(variable);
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

    /** Whether the kernel's statements have the name, and cannot write through it. */
    boolean onlyReads(String variable) {
        Boolean known = onlyRead.get(variable);
        if (known == null) {
            Directive directive = site.directive();
            known = directive != null
                    && directive.body().mentioned().contains(variable)
                    && !directive.body().mayWrite().contains(variable);
            onlyRead.put(variable, known);
        }
        return known;
    }

    /** GCC passes such an array as it does one in a `copyin` clause. */
    boolean hasFirstprivateArray(EntryCall.Maps maps) {
        Directive directive = hasFirstprivate ? site.directive() : null;
        if (directive == null) {
            return false;
        }
        long uploads = IntStream.range(0, maps.kinds().length)
                .filter(i -> MapKind.motion(maps.kinds()[i]) == MapKind.Motion.TO
                        && !MapKind.isCaptured(maps.kinds()[i], maps.sizes()[i]))
                .count();
        return uploads
                > Objects.requireNonNullElse(Clauses.arguments(directive, "copyin"), List.of())
                        .size();
    }

    /** The variable of each entry, where it is known. */
    @Nullable
    String[] names(EntryCall.Maps maps) {
        if (!Arrays.equals(namedKinds, maps.kinds())) {
            namedKinds = maps.kinds();
            // GCC leaves declared data out, and a kernel's implicit data would take its place in the list.
            boolean kernel = site.claim.fit().heads().equals(Fit.COMPUTE);
            names = touchesDeclared && kernel ? new String[namedKinds.length] : ClauseNames.of(site, maps);
        }
        return names;
    }
}
