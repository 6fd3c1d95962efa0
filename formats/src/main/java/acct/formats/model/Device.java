package acct.formats.model;

import acct.formats.dataset.EventRow;
import com.carrotsearch.hppc.LongHashSet;
import org.jspecify.annotations.Nullable;

/** A device as one process sees it. */
public final class Device {
    final int index;
    public final @Nullable String type;
    final long number;
    public final PresentTable present;
    final LongHashSet exposedQueues = new LongHashSet();

    /** The type's id in the events table. */
    final long typeText;

    Device(int index, @Nullable String type, long number, long typeText, PresentTable present) {
        this.index = index;
        this.type = type;
        this.number = number;
        this.typeText = typeText;
        this.present = present;
    }

    public boolean isHost() {
        return EventRow.HOST.equals(type);
    }
}
