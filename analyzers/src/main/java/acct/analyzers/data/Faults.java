package acct.analyzers.data;

import acct.analyzers.waits.AccessSites;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Keeps one fault for each cause: the first of the most severe, with a count and the other places that it shows at. */
final class Faults {
    private static final int MOST_OTHERS = 4;

    private final AccessSites sites;
    private final Map<String, Group> groups = new LinkedHashMap<>();
    private final Map<Integer, String> keys = new HashMap<>();

    static final class Group {
        Fault example;
        long count;
        long lastSeq = -1;
        final BitSet processes = new BitSet();
        final Set<Integer> otherUsers = new LinkedHashSet<>();

        Group(Fault example) {
            this.example = example;
        }
    }

    Faults(AccessSites sites) {
        this.sites = sites;
    }

    private String key(int site) {
        return keys.computeIfAbsent(site, any -> sites.place(site, "", "").key());
    }

    /** One missing update makes every later reader stale, and one reader can lack the work of many writers. */
    void add(Fault fault) {
        Flaw flaw = fault.flaw();
        String kind = fault.check() + " " + fault.side() + " "
                + (flaw == null ? fault.user().variable() : variable(fault));
        String byUser = kind + " at " + key(fault.user().site());
        String byCause = flaw == null ? byUser : kind + " by " + key(flaw.by.site());
        Group group = groups.containsKey(byUser) ? groups.get(byUser) : groups.getOrDefault(byCause, new Group(fault));
        groups.putIfAbsent(byUser, group);
        groups.putIfAbsent(byCause, group);
        if (!group.example.severity().isAtLeast(fault.severity())) {
            group.example = fault;
            group.count = 0;
            group.processes.clear();
            group.otherUsers.clear();
        } else if (fault.severity() != group.example.severity()) {
            return;
        }
        if (key(fault.user().site()).equals(key(group.example.user().site()))) {
            boolean again = group.lastSeq == fault.user().seq() && group.processes.get(fault.process());
            group.count += again ? 0 : 1;
            group.lastSeq = fault.user().seq();
        } else if (group.otherUsers.size() < MOST_OTHERS) {
            group.otherUsers.add(fault.user().site());
        }
        group.processes.set(fault.process());
    }

    static @Nullable String variable(Fault fault) {
        Flaw flaw = fault.flaw();
        return fault.user().variable() != null || flaw == null ? fault.user().variable() : flaw.by.variable();
    }

    Collection<Group> groups() {
        return new LinkedHashSet<>(groups.values());
    }
}
