package acct.formats.model;

import static acct.formats.parquet.Column.NULL;

import acct.formats.source.Directive;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What one process keeps of a site between its events. A dialect adds what it needs. */
public class SiteState {
    public final Site site;
    public final boolean sectionMayHaveGaps;
    protected final Program program;
    final int id;

    // The ids of its place's texts in the events table.
    final long fileText;
    final long functionText;

    public List<KernelUse> uses = List.of();
    long usesSeq = NULL;

    private final Map<String, Mention> mentions = new HashMap<>();

    /** How the kernel's statements use a variable's name. */
    enum Mention {
        /** They have the name, and cannot write through it. */
        READ,
        /** They lack the name, so they know the data by another. */
        ABSENT,
        OTHER
    }

    protected SiteState(Site site, ProcessTables tables) {
        this.site = site;
        this.program = tables.program;
        this.id = site.id;
        this.fileText = tables.textId(ProcessTables.FILE, site.placement.place().file());
        this.functionText =
                tables.textId(ProcessTables.FUNCTION, site.placement.place().function());
        this.sectionMayHaveGaps = ClauseNames.mayHaveGaps(site);
        site.used = true;
    }

    /** Whether the data is a scalar that no clause gives the kernel, which then has a copy of the host's value. */
    boolean takesByValue(String variable, Mapping mapping) {
        Directive directive = site.directive();
        return directive != null
                && mapping.size() <= Mapping.LARGEST_SCALAR
                && !directive.name().startsWith("kernels")
                && !program.sectioned.contains(variable)
                && !program.declared.contains(variable)
                && !ClauseNames.all(directive).contains(variable);
    }

    Mention mention(@Nullable String variable) {
        Mention known = variable == null ? Mention.ABSENT : mentions.get(variable);
        if (known == null) {
            Directive directive = site.directive();
            Directive.Body body = directive == null ? Directive.Body.EMPTY : directive.body();
            if (body.mentioned().contains(variable)) {
                known = body.mayWrite().contains(variable) ? Mention.OTHER : Mention.READ;
            } else {
                known = Objects.requireNonNull(variable).chars().allMatch(Character::isJavaIdentifierPart)
                        ? Mention.ABSENT
                        : Mention.OTHER;
            }
            mentions.put(variable, known);
        }
        return known;
    }
}
