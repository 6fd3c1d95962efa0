package acct.formats.model;

import acct.formats.dataset.Basis;
import acct.formats.dataset.MappingRow;
import acct.formats.place.Clauses;
import acct.formats.source.Directive;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Device data that a kernel can reach. */
public record KernelUse(
        Mapping mapping, long address, long bytes, @Nullable String variable, Basis basis, MappingRow.Access access) {

    /** {@code named} is the variable as the kernel's own directive calls it. */
    public static KernelUse of(
            SiteState site, Mapping mapping, long address, long bytes, @Nullable String named, Basis basis) {
        String variable = named != null ? named : mapping.variable;
        MappingRow.Access access = MappingRow.Access.UNKNOWN;
        if (site.mention(variable) == SiteState.Mention.READ) {
            access = named != null ? MappingRow.Access.READ : MappingRow.Access.LIKELY_READ;
        }
        return new KernelUse(mapping, address, bytes, variable, basis, access);
    }

    /** Adds the data that has the name of something in the kernel's source, unless it is listed already. */
    public static void addByName(
            SiteState site, PresentTable present, List<KernelUse> uses, Predicate<Mapping> eligible) {
        Directive directive = site.site.directive();
        if (directive == null) {
            return;
        }
        Set<String> names = ClauseNames.all(directive);
        names.addAll(new TreeSet<>(directive.body().mentioned()));
        for (String name : names) {
            Mapping mapping = present.named(name);
            if (mapping != null
                    && eligible.test(mapping)
                    && !site.takesByValue(name, mapping)
                    && uses.stream().noneMatch(use -> use.mapping().equals(mapping))) {
                uses.add(of(site, mapping, mapping.start, mapping.size(), name, Basis.ASSUMED));
            }
        }
    }

    /** Data that the kernel knows under another name is only read if all the arrays that it writes are accounted for. */
    public static void settleRenamed(SiteState site, List<KernelUse> uses) {
        Directive directive = site.site.directive();
        boolean any = false;
        for (int i = 0; i < uses.size(); i++) {
            any |= uses.get(i).isRenamedAt(site);
        }
        if (directive == null || !any) {
            return;
        }
        Set<String> written = new HashSet<>(directive.body().mayWriteArray());
        uses.forEach(use -> written.remove(use.variable));
        for (String clause : List.of("private", "firstprivate")) {
            Objects.requireNonNullElse(Clauses.arguments(directive, clause), List.<String>of())
                    .forEach(argument -> written.remove(Directive.variableName(argument)));
        }
        if (written.isEmpty() && !directive.body().mentioned().isEmpty()) {
            uses.replaceAll(use -> use.isRenamedAt(site)
                    ? new KernelUse(
                            use.mapping, use.address, use.bytes, use.variable, use.basis, MappingRow.Access.LIKELY_READ)
                    : use);
        }
    }

    private boolean isRenamedAt(SiteState site) {
        return bytes > Mapping.LARGEST_SCALAR && site.mention(variable) == SiteState.Mention.ABSENT;
    }

    static boolean same(List<KernelUse> some, List<KernelUse> others) {
        if (some.size() != others.size()) {
            return false;
        }
        for (int i = 0; i < some.size(); i++) {
            KernelUse one = some.get(i);
            KernelUse other = others.get(i);
            if (!one.mapping.equals(other.mapping)
                    || one.address != other.address
                    || one.bytes != other.bytes
                    || one.basis != other.basis) {
                return false;
            }
        }
        return true;
    }
}
