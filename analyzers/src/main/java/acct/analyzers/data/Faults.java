package acct.analyzers.data;

import acct.analyzers.AccessSites;
import acct.analyzers.memory.Flaw;
import java.io.Serializable;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One process's faults: the first of each user, cause and severity, with a count. */
final class Faults {
    private final AccessSites sites;
    private final Map<String, Repeated> distinct = new LinkedHashMap<>();
    private final Map<String, Long> lastSeqs = new HashMap<>();
    private final Map<Integer, String> keys = new HashMap<>();

    static final class Repeated implements Serializable {
        private static final long serialVersionUID = 1;

        final Fault first;
        final String byUser;
        final String byCause;

        /** Events; one with several causes counts for the first. */
        long count;

        Repeated(Fault first, String byUser, String byCause) {
            this.first = first;
            this.byUser = byUser;
            this.byCause = byCause;
        }
    }

    Faults(AccessSites sites) {
        this.sites = sites;
    }

    private String key(int site) {
        return keys.computeIfAbsent(site, any -> sites.place(site, "", "").key());
    }

    void add(Fault fault) {
        Flaw flaw = fault.flaw();
        String kind = fault.check() + " " + fault.side() + " " + variable(fault);
        String byUser = kind + " at " + key(fault.user().site());
        String byCause = flaw == null ? byUser : kind + " by " + key(flaw.by.site());
        String use = fault.severity() + " " + byUser;
        Repeated repeated = distinct.computeIfAbsent(use + byCause, any -> new Repeated(fault, byUser, byCause));
        Long last = lastSeqs.put(use, fault.user().seq());
        repeated.count += last != null && last == fault.user().seq() ? 0 : 1;
    }

    static @Nullable String variable(Fault fault) {
        Flaw flaw = fault.flaw();
        return fault.user().variable() != null || flaw == null ? fault.user().variable() : flaw.by.variable();
    }

    List<Repeated> distinct() {
        return List.copyOf(distinct.values());
    }
}
