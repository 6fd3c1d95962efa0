package acct.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads a Perfetto trace back into slices, flows and counter values. */
final class PerfettoTrace {
    /** An instant lasts -1 ns. */
    record Slice(String track, String name, long startNs, long durationNs) {}

    final List<Slice> slices = new ArrayList<>();

    /** Such as "queue 1 > host". */
    final List<String> flows = new ArrayList<>();

    final Map<String, List<Double>> counters = new HashMap<>();

    private final Map<Long, String> tracks = new HashMap<>();
    private final Map<Long, String> names = new HashMap<>();
    private final Map<Long, String> flowStarts = new HashMap<>();
    private final Map<String, Slice> open = new HashMap<>();

    /** A field's value is a Long or a ByteBuffer. */
    private static final class Message {
        private final Map<Integer, List<Object>> fields = new HashMap<>();

        Message(ByteBuffer source) {
            ByteBuffer bytes = source.slice().order(ByteOrder.LITTLE_ENDIAN);
            while (bytes.hasRemaining()) {
                int tag = (int) varint(bytes);
                long value = (tag & 7) == 1 ? bytes.getLong() : varint(bytes);
                List<Object> values = fields.computeIfAbsent(tag >> 3, any -> new ArrayList<>());
                if ((tag & 7) == 2) {
                    values.add(bytes.slice(bytes.position(), (int) value));
                    bytes.position(bytes.position() + (int) value);
                } else {
                    values.add(value);
                }
            }
        }

        private static long varint(ByteBuffer bytes) {
            byte first = bytes.get();
            return first >= 0 ? first : (first & 0x7f) | varint(bytes) << 7;
        }

        List<Object> all(int field) {
            return fields.getOrDefault(field, List.of());
        }

        List<Message> messages(int field) {
            return all(field).stream()
                    .map(value -> new Message((ByteBuffer) value))
                    .toList();
        }

        long number(int field) {
            return (Long) all(field).get(0);
        }

        String text(int field) {
            return all(field).isEmpty()
                    ? ""
                    : UTF_8.decode(((ByteBuffer) all(field).get(0)).duplicate()).toString();
        }
    }

    PerfettoTrace(Path file) throws IOException {
        List<Message> packets = new Message(ByteBuffer.wrap(Files.readAllBytes(file))).messages(1);
        for (Message packet : packets) {
            packet.messages(60).forEach(track -> tracks.put(track.number(1), track.text(2)));
            packet.messages(12)
                    .forEach(table -> table.messages(2).forEach(name -> names.put(name.number(1), name.text(2))));
            for (Message event : packet.messages(11)) {
                assertThat(tracks).as("a track is described before its use").containsKey(event.number(11));
                assertThat(event.all(10))
                        .as("a name is interned before its use")
                        .allMatch(names::containsKey);
            }
        }
        // Perfetto sorts by time, and keeps the order of equal times.
        packets.stream()
                .filter(packet -> !packet.all(11).isEmpty())
                .sorted(Comparator.comparingLong(packet -> packet.number(8)))
                .forEach(packet -> read(packet.number(8), packet.messages(11).get(0)));
        assertThat(open).isEmpty();
        assertThat(flowStarts).isEmpty();
    }

    private void read(long time, Message event) {
        String track = tracks.get(event.number(11));
        switch ((int) event.number(9)) {
            case 1 ->
                assertThat(open.put(track, new Slice(track, names.get(event.number(10)), time, 0)))
                        .isNull();
            case 2 -> {
                Slice begun = open.remove(track);
                slices.add(new Slice(track, begun.name(), begun.startNs(), time - begun.startNs()));
            }
            case 3 -> slices.add(new Slice(track, names.get(event.number(10)), time, -1));
            default ->
                counters.computeIfAbsent(track, any -> new ArrayList<>())
                        .add(Double.longBitsToDouble(event.number(44)));
        }
        event.all(47).forEach(flow -> flowStarts.put((Long) flow, track));
        event.all(48).forEach(flow -> flows.add(flowStarts.remove((Long) flow) + " > " + track));
    }

    List<Slice> on(String track) {
        return slices.stream().filter(slice -> slice.track().equals(track)).toList();
    }
}
