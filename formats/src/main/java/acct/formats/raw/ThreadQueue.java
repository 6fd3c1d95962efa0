package acct.formats.raw;

import java.util.List;

/** The threads that have more operations, as a heap by the start of the next. A merge changes it for most of them. */
final class ThreadQueue {
    private final ThreadCursor[] heap;
    private int size;

    ThreadQueue(List<ThreadCursor> threads) {
        heap = threads.toArray(new ThreadCursor[0]);
        size = heap.length;
        for (int place = size / 2 - 1; place >= 0; place--) {
            sink(place, heap[place]);
        }
    }

    boolean isEmpty() {
        return size == 0;
    }

    /** An operation that starts before this time comes before those of all threads here. */
    long earliestTicks() {
        return size == 0 ? Long.MAX_VALUE : heap[0].nextTicks;
    }

    ThreadCursor removeEarliest() {
        ThreadCursor earliest = heap[0];
        size--;
        sink(0, heap[size]);
        return earliest;
    }

    /** Adds the thread and removes the earliest, which may be the same. */
    ThreadCursor exchange(ThreadCursor thread) {
        if (size == 0 || thread.precedes(heap[0])) {
            return thread;
        }
        ThreadCursor earliest = heap[0];
        sink(0, thread);
        return earliest;
    }

    private void sink(int from, ThreadCursor thread) {
        int place = from;
        for (int child = 2 * place + 1; child < size; child = 2 * place + 1) {
            if (child + 1 < size && heap[child + 1].precedes(heap[child])) {
                child++;
            }
            if (thread.precedes(heap[child])) {
                break;
            }
            heap[place] = heap[child];
            place = child;
        }
        heap[place] = thread;
    }
}
