package acct.cli.report;

import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Perfetto's wire format. The numbers are those of its protos/perfetto/trace, which it never changes. */
final class PerfettoPackets {
    private static final int TRACE_PACKET = 1;

    private static final int PACKET_TIMESTAMP = 8;
    private static final int PACKET_SEQUENCE = 10;
    private static final int PACKET_EVENT = 11;
    private static final int PACKET_INTERNED = 12;
    private static final int PACKET_FLAGS = 13;
    private static final int PACKET_TRACK = 60;
    private static final int STATE_CLEARED = 1;
    private static final int NEEDS_STATE = 2;

    private static final int TRACK_UUID = 1;
    private static final int TRACK_NAME = 2;
    private static final int TRACK_PROCESS = 3;
    private static final int TRACK_PARENT = 5;
    private static final int TRACK_COUNTER = 8;
    private static final int TRACK_CHILD_ORDER = 11;
    private static final int TRACK_RANK = 12;
    private static final int EXPLICIT_ORDER = 3;
    private static final int PROCESS_PID = 1;
    private static final int PROCESS_NAME = 6;
    private static final int COUNTER_UNIT = 3;

    private static final int EVENT_CATEGORY = 3;
    private static final int EVENT_ARGUMENT = 4;
    private static final int EVENT_TYPE = 9;
    private static final int EVENT_NAME = 10;
    private static final int EVENT_TRACK = 11;
    private static final int EVENT_DOUBLE_VALUE = 44;
    private static final int EVENT_FLOW = 47;
    private static final int EVENT_FLOW_END = 48;
    private static final int ARGUMENT_NAME = 1;
    private static final int ARGUMENT_NUMBER = 4;
    private static final int ARGUMENT_TEXT = 17;

    private static final int INTERNED_CATEGORIES = 1;
    private static final int INTERNED_NAMES = 2;
    private static final int INTERNED_ARGUMENT_NAMES = 3;
    private static final int INTERNED_ARGUMENT_TEXTS = 29;
    private static final int INTERNED_ID = 1;
    private static final int INTERNED_TEXT = 2;

    /** Any number would do; this one spells "ac", and marks the file as ours. */
    private static final int SEQUENCE = 0x31e1;

    enum Type {
        UNSPECIFIED,
        BEGIN,
        END,
        INSTANT,
        COUNTER
    }

    enum Unit {
        UNSPECIFIED,
        NANOSECONDS,
        COUNT,
        BYTES
    }

    private final OutputStream out;
    /** By the field number of their table. */
    private final List<Map<String, Integer>> interned = Stream.<Map<String, Integer>>generate(HashMap::new)
            .limit(INTERNED_ARGUMENT_TEXTS + 1)
            .toList();

    private @Nullable ProtobufWriter newlyInterned;
    private long lastId;

    /** The stream must already hold {@link #start}. */
    PerfettoPackets(OutputStream out) {
        this.out = out;
    }

    static byte[] start() {
        ProtobufWriter packet =
                new ProtobufWriter().number(PACKET_SEQUENCE, SEQUENCE).number(PACKET_FLAGS, STATE_CLEARED);
        return new ProtobufWriter().message(TRACE_PACKET, packet).toBytes();
    }

    long newId() {
        return ++lastId;
    }

    long process(int pid, String name) throws IOException {
        ProtobufWriter process = new ProtobufWriter().number(PROCESS_PID, pid).text(PROCESS_NAME, name);
        return describe(new ProtobufWriter().message(TRACK_PROCESS, process).number(TRACK_CHILD_ORDER, EXPLICIT_ORDER));
    }

    long track(long parent, String name, int rank) throws IOException {
        return describe(child(parent, name).number(TRACK_RANK, rank));
    }

    long counter(long parent, String name, Unit unit) throws IOException {
        return describe(child(parent, name)
                .number(TRACK_RANK, Integer.MAX_VALUE)
                .message(TRACK_COUNTER, new ProtobufWriter().number(COUNTER_UNIT, unit.ordinal())));
    }

    private static ProtobufWriter child(long parent, String name) {
        return new ProtobufWriter().number(TRACK_PARENT, parent).text(TRACK_NAME, name);
    }

    private long describe(ProtobufWriter track) throws IOException {
        long id = newId();
        write(new ProtobufWriter().message(PACKET_TRACK, track.number(TRACK_UUID, id)));
        return id;
    }

    Event event(Type type, long track) {
        return new Event(new ProtobufWriter().number(EVENT_TYPE, type.ordinal()).number(EVENT_TRACK, track));
    }

    final class Event {
        private final ProtobufWriter fields;

        private Event(ProtobufWriter fields) {
            this.fields = fields;
        }

        Event name(String category, String name) {
            fields.number(EVENT_CATEGORY, intern(INTERNED_CATEGORIES, category));
            fields.number(EVENT_NAME, intern(INTERNED_NAMES, name));
            return this;
        }

        Event argument(String name, long value) {
            fields.message(EVENT_ARGUMENT, argument(name).number(ARGUMENT_NUMBER, value));
            return this;
        }

        Event argument(String name, String value) {
            fields.message(
                    EVENT_ARGUMENT, argument(name).number(ARGUMENT_TEXT, intern(INTERNED_ARGUMENT_TEXTS, value)));
            return this;
        }

        private ProtobufWriter argument(String name) {
            return new ProtobufWriter().number(ARGUMENT_NAME, intern(INTERNED_ARGUMENT_NAMES, name));
        }

        Event value(double value) {
            fields.fixed(EVENT_DOUBLE_VALUE, Double.doubleToLongBits(value));
            return this;
        }

        void startFlow(long flow) {
            fields.fixed(EVENT_FLOW, flow);
        }

        void endFlow(long flow) {
            fields.fixed(EVENT_FLOW_END, flow);
        }

        void writeAt(long nanoseconds) throws IOException {
            write(new ProtobufWriter()
                    .number(PACKET_TIMESTAMP, Math.max(0, nanoseconds))
                    .message(PACKET_EVENT, fields)
                    .number(PACKET_FLAGS, NEEDS_STATE));
        }
    }

    private int intern(int table, String text) {
        Map<String, Integer> ids = interned.get(table);
        Integer id = ids.get(text);
        if (id == null) {
            id = ids.size() + 1;
            ids.put(text, id);
            newlyInterned = newlyInterned == null ? new ProtobufWriter() : newlyInterned;
            newlyInterned.message(
                    table, new ProtobufWriter().number(INTERNED_ID, id).text(INTERNED_TEXT, text));
        }
        return id;
    }

    private void write(ProtobufWriter packet) throws IOException {
        if (newlyInterned != null) {
            packet.message(PACKET_INTERNED, newlyInterned);
            newlyInterned = null;
        }
        new ProtobufWriter()
                .message(TRACE_PACKET, packet.number(PACKET_SEQUENCE, SEQUENCE))
                .writeTo(out);
    }
}
