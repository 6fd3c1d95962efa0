package acct.cli;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The ordering rules by brute force: each operation lists all that precede it, and all pairs of accesses are compared. */
final class Oracle {
    /** An unordered conflict between two lines; one that involves a kernel's accesses is not proven. */
    record Conflict(int earlier, int later, boolean proven) {}

    private enum Use {
        READ,
        WRITE,
        KERNEL,
        UNMAP
    }

    private record Touch(Operation by, String memory, int start, int end, Use use) {}

    private static final class Presence {
        String memory;
        int structured;
        int dynamic;
    }

    final Set<Conflict> conflicts = new HashSet<>();
    private final List<Touch> touches = new ArrayList<>();
    private final Map<Integer, Presence> present = new HashMap<>();

    /** What the host, and what each queue's next operation, comes after. */
    private final Set<Operation> beforeHost = new HashSet<>();

    private final Map<Integer, Set<Operation>> beforeQueue = new HashMap<>();
    private int mappings;

    void startAfresh() {
        touches.clear();
        present.clear();
        beforeHost.clear();
        beforeQueue.clear();
    }

    /** A null queue is the host. */
    Operation operation(int line, Integer queue, List<Integer> waits) {
        Set<Operation> timeline =
                queue == null ? beforeHost : beforeQueue.computeIfAbsent(queue, any -> new HashSet<>());
        timeline.addAll(beforeHost);
        waits.forEach(awaited -> timeline.addAll(beforeQueue.getOrDefault(awaited, Set.of())));
        Operation operation = new Operation(line);
        timeline.add(operation);
        operation.follows.addAll(timeline);
        return operation;
    }

    final class Operation {
        private final int line;
        private final Set<Operation> follows = new HashSet<>();

        private Operation(int line) {
            this.line = line;
        }

        Operation hold(int array, boolean upload) {
            map(array, upload).structured++;
            return this;
        }

        void release(int array, boolean download) {
            present.get(array).structured--;
            unmapIfUnused(array, download);
        }

        void enter(int array, boolean upload) {
            map(array, upload).dynamic++;
        }

        void exit(int array, boolean download, boolean finalize) {
            Presence presence = present.get(array);
            if (presence != null) {
                presence.dynamic = finalize ? 0 : Math.max(0, presence.dynamic - 1);
                unmapIfUnused(array, download);
            }
        }

        Operation kernel(int array) {
            touch(present.get(array).memory, 0, RandomProgram.LENGTH, Use.KERNEL);
            return this;
        }

        void copy(int array, boolean upload, int start, int length) {
            touch("host " + array, start, start + length, upload ? Use.READ : Use.WRITE);
            touch(present.get(array).memory, start, start + length, upload ? Use.WRITE : Use.READ);
        }

        private Presence map(int array, boolean upload) {
            if (!present.containsKey(array)) {
                present.put(array, new Presence());
                present.get(array).memory = "device " + mappings++;
                if (upload) {
                    copy(array, true, 0, RandomProgram.LENGTH);
                }
            }
            return present.get(array);
        }

        private void unmapIfUnused(int array, boolean download) {
            Presence presence = present.get(array);
            if (presence.structured + presence.dynamic == 0) {
                if (download) {
                    copy(array, false, 0, RandomProgram.LENGTH);
                }
                touch(presence.memory, 0, RandomProgram.LENGTH, Use.UNMAP);
                present.remove(array);
            }
        }

        private void touch(String memory, int start, int end, Use use) {
            for (Touch other : touches) {
                boolean overlaps = other.memory().equals(memory) && other.start() < end && start < other.end();
                if (overlaps && !follows.contains(other.by()) && (use != Use.READ || other.use() != Use.READ)) {
                    boolean proven = use == Use.UNMAP || (use != Use.KERNEL && other.use() != Use.KERNEL);
                    conflicts.add(new Conflict(other.by().line, line, proven));
                }
            }
            touches.add(new Touch(this, memory, start, end, use));
        }
    }
}
