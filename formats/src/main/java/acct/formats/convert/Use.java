package acct.formats.convert;

import acct.formats.dataset.Basis;
import acct.formats.dataset.MappingRow;
import acct.formats.source.Directive;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Device data that a kernel can reach. */
record Use(
        Mapping mapping, long address, long bytes, @Nullable String variable, Basis basis, MappingRow.Access access) {

    /**
     * @param named the variable as the kernel's own directive calls it
     */
    static Use of(SiteState site, Mapping mapping, long address, long bytes, @Nullable String named, Basis basis) {
        String variable = named != null ? named : mapping.variable;
        MappingRow.Access access = MappingRow.Access.UNKNOWN;
        if (variable != null && site.onlyReads(variable)) {
            access = named != null ? MappingRow.Access.READ : MappingRow.Access.LIKELY_READ;
        }
        return new Use(mapping, address, bytes, variable, basis, access);
    }

    /** Adds the data that has the name of something in the kernel's source, unless it is listed already. */
    static void addByName(SiteState site, PresentTable present, List<Use> uses, Predicate<Mapping> eligible) {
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
                    && uses.stream().noneMatch(use -> use.mapping().equals(mapping))) {
                uses.add(of(site, mapping, mapping.start, mapping.size(), name, Basis.ASSUMED));
            }
        }
    }

    static boolean same(List<Use> some, List<Use> others) {
        if (some.size() != others.size()) {
            return false;
        }
        for (int i = 0; i < some.size(); i++) {
            Use one = some.get(i);
            Use other = others.get(i);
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
