package acct.cli;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The ordering rules by brute force: each operation lists all that precede it, and all pairs of accesses are compared. */
final class Oracle {
    /** An unordered conflict between two lines; one that involves a kernel's accesses is not proven. */
    record Conflict(int earlier, int later, boolean proven) {}

    enum Use {
        READ,
        WRITE,
        ATOMIC,
        KERNEL,
        UNMAP
    }

    private record Touch(Operation by, String memory, BitSet elements, Use use) {}

    private static final class Presence {
        String memory;
        int structured;
        int dynamic;
    }

    /** The lines that read something other than an element's latest value. */
    final Set<Integer> badReads = new HashSet<>();

    /** By memory, the write that each element's value came from; 0 for garbage. */
    private final Map<String, int[]> values = new HashMap<>();

    private int writes;

    final Set<Conflict> conflicts = new HashSet<>();
    private final List<Touch> touches = new ArrayList<>();
    private final Map<Integer, Presence> present = new HashMap<>();

    /** What the host, and what each queue's next operation, comes after. */
    private final Set<Operation> beforeHost = new HashSet<>();

    private final Map<Integer, Set<Operation>> beforeQueue = new HashMap<>();
    private int mappings;

    private int[] values(String memory) {
        return values.computeIfAbsent(memory, any -> {
            int[] first = new int[RandomProgram.LENGTH];
            Arrays.fill(first, memory.startsWith("device") ? 0 : -1);
            return first;
        });
    }

    private static BitSet range(int start, int end) {
        BitSet range = new BitSet();
        range.set(start, end);
        return range;
    }

    void startAfresh() {
        values.clear();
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
            touch(present.get(array).memory, range(0, RandomProgram.LENGTH), Use.KERNEL);
            return this;
        }

        /** A statement of the kernel, or of the host, whose elements are known. */
        Operation statement(boolean onHost, int array, BitSet elements, List<Use> uses) {
            String memory = onHost ? "host " + array : present.get(array).memory;
            int[] own = values(memory);
            int[] latest = values("latest " + array);
            for (Use use : uses) {
                touch(memory, elements, use);
                int write = ++writes;
                elements.stream().forEach(i -> {
                    if (use != Use.WRITE && own[i] != latest[i]) {
                        badReads.add(line);
                    }
                    if (use != Use.READ) {
                        own[i] = write;
                        latest[i] = write;
                    }
                });
            }
            return this;
        }

        void copy(int array, boolean upload, int start, int length) {
            touch("host " + array, range(start, start + length), upload ? Use.READ : Use.WRITE);
            touch(present.get(array).memory, range(start, start + length), upload ? Use.WRITE : Use.READ);
            int[] host = values("host " + array);
            int[] device = values(present.get(array).memory);
            System.arraycopy(upload ? host : device, start, upload ? device : host, start, length);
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
                touch(presence.memory, range(0, RandomProgram.LENGTH), Use.UNMAP);
                present.remove(array);
            }
        }

        private void touch(String memory, BitSet elements, Use use) {
            for (Touch other : touches) {
                boolean overlaps =
                        other.memory().equals(memory) && other.elements().intersects(elements);
                if (overlaps
                        && !follows.contains(other.by())
                        && (use != other.use() || (use != Use.READ && use != Use.ATOMIC))) {
                    boolean proven = use == Use.UNMAP || (use != Use.KERNEL && other.use() != Use.KERNEL);
                    conflicts.add(new Conflict(other.by().line, line, proven));
                }
            }
            touches.add(new Touch(this, memory, elements, use));
        }
    }
}
