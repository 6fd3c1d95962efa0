package acct.analyzers.data;

import java.util.BitSet;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** Keeps one fault for each cause: the first of the most severe, with a count and the other places that it shows at. */
final class FaultGroups {
    private static final int MOST_OTHERS = 4;

    private final Map<String, Group> groups = new LinkedHashMap<>();

    static final class Group {
        Fault example;
        long count;
        final BitSet processes = new BitSet();
        final Set<Integer> otherUsers = new LinkedHashSet<>();
        private String user;

        Group(Faults.Repeated first) {
            this.example = first.first;
            this.user = first.byUser;
        }
    }

    /** One missing update makes every later reader stale, and one reader can lack the work of many writers. */
    void add(Faults.Repeated repeated) {
        Fault fault = repeated.first;
        Group group = groups.getOrDefault(repeated.byUser, groups.getOrDefault(repeated.byCause, new Group(repeated)));
        groups.putIfAbsent(repeated.byUser, group);
        groups.putIfAbsent(repeated.byCause, group);
        if (!group.example.severity().isAtLeast(fault.severity())) {
            group.example = fault;
            group.user = repeated.byUser;
            group.count = 0;
            group.processes.clear();
            group.otherUsers.clear();
        } else if (fault.severity() != group.example.severity()) {
            return;
        }
        if (repeated.byUser.equals(group.user)) {
            group.count += repeated.count;
        } else if (group.otherUsers.size() < MOST_OTHERS) {
            group.otherUsers.add(fault.user().site());
        }
        group.processes.set(fault.process());
    }

    Collection<Group> groups() {
        return new LinkedHashSet<>(groups.values());
    }
}
