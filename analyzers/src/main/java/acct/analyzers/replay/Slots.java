package acct.analyzers.replay;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.function.Supplier;

/** A list whose elements are filled in again for each event, as a run has too many to allocate them. */
public final class Slots<T> extends AbstractList<T> {
    private final Supplier<T> factory;
    private Object[] slots = {};
    private int size;

    Slots(Supplier<T> factory) {
        this.factory = factory;
    }

    /** One more element, whose fields the caller sets. */
    T append() {
        if (size == slots.length) {
            grow();
        }
        return get(size++);
    }

    private void grow() {
        slots = Arrays.copyOf(slots, 2 * size + 1);
        for (int i = size; i < slots.length; i++) {
            slots[i] = factory.get();
        }
    }

    void reset() {
        size = 0;
    }

    @Override
    @SuppressWarnings("unchecked")
    public T get(int index) {
        return (T) slots[index];
    }

    @Override
    public int size() {
        return size;
    }
}
