package acct.formats.raw;

import static org.assertj.core.api.Assertions.assertThat;

import acct.formats.raw.Recording.Operation;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What soak.c says that it did, to hold its recordings against. */
record SoakTally(List<Lane> lanes) {
    private static final int LANE_WORDS = 32768;
    private static final int LANE_FIELDS = 5;

    /** The tally's clock and the recording's are set side by side only once. */
    private static final long CLOCK_SLACK_NS = 20_000_000;

    /** A series of numbered calls by one thread, or by its signal handler. */
    record Lane(int id, long pid, boolean inHandler, long period, long begun, long returned, LongBuffer returnedNs) {}

    static SoakTally read(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            LongBuffer words = channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size())
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .asLongBuffer();
            List<Lane> lanes = new ArrayList<>();
            for (int id = 0; id < words.get(0); id++) {
                LongBuffer lane = words.slice(2 + id * LANE_WORDS, LANE_WORDS);
                LongBuffer times = lane.slice(LANE_FIELDS, LANE_WORDS - LANE_FIELDS);
                lanes.add(new Lane(id, lane.get(0), lane.get(1) != 0, lane.get(2), lane.get(3), lane.get(4), times));
            }
            return new SoakTally(lanes);
        }
    }

    Set<Long> processesThatCalled() {
        return lanes.stream().filter(lane -> lane.returned > 0).map(Lane::pid).collect(Collectors.toSet());
    }

    /** Every call of the process is in the recording, once and in order, or in a loss that it reports. */
    void assertAccountedFor(Recording recording) {
        long pid = recording.header().pid();
        assertThat(recording.losses()).as("process %d", pid).doesNotContain(Loss.Kind.CUT, Loss.Kind.DAMAGED);
        Map<Integer, List<Operation>> byLane =
                recording.operations().stream().collect(Collectors.groupingBy(operation -> operation.call().async));
        long missing = 0;
        long inFlight = 0;
        for (Lane lane : lanes) {
            if (lane.pid == pid) {
                missing += countMissing(lane, byLane.getOrDefault(lane.id, List.of()), recording);
                inFlight += lane.begun - lane.returned;
                byLane.remove(lane.id);
            }
        }
        // A child goes on with the call that its parent was about to make when the handler forked.
        long uncounted = byLane.values().stream().mapToLong(List::size).sum();
        int inherited = recording.header().forked() ? 1 : 0;
        assertThat(uncounted).as("calls that process %d did not count", pid).isLessThanOrEqualTo(inherited);
        if (recording.header().stopReason() == null) {
            boolean exact = recording.header().exitStatus() != null;
            assertThat(leftOut(recording))
                    .as("calls that process %d left out", pid)
                    .isBetween(exact ? missing : (missing + 1) / 2, missing + inFlight + inherited - uncounted);
        }
    }

    private static long countMissing(Lane lane, List<Operation> recorded, Recording recording) {
        boolean stopped = recording.header().stopReason() != null;
        String name = "lane " + lane.id + " of process " + lane.pid;
        int next = 0;
        long missing = 0;
        for (int number = 0; number < lane.begun; number++) {
            Operation operation = next < recorded.size() ? recorded.get(next) : null;
            boolean found = operation != null && operation.call().maps.sizes()[0] == number % lane.period;
            if (!found && operation != null && !lane.inHandler) {
                throw new AssertionError(name + " has call " + operation.summary() + " in place of " + number);
            }
            if (number < lane.returned && (!found || operation.durationNs() < 0)) {
                long returnedNs =
                        lane.returnedNs.get(number) - recording.header().startEpochNs();
                if (!(stopped || (lane.inHandler && !found)) || returnedNs + CLOCK_SLACK_NS < lostFromNs(recording)) {
                    throw new AssertionError(name + " lacks " + (found ? "the end of call " : "call ") + number + " of "
                            + lane.returned + ", at " + returnedNs + " ns; "
                            + recording.survey().losses());
                }
                missing++;
            }
            next += found ? 1 : 0;
        }
        assertThat(recorded.size()).as("calls in %s", name).isEqualTo(next);
        assertThat(recorded.stream().map(Operation::thread).distinct()).hasSizeLessThan(2);
        return missing;
    }

    private static long lostFromNs(Recording recording) {
        long earliest = Long.MAX_VALUE;
        for (Loss loss : recording.survey().losses()) {
            earliest = Math.min(earliest, loss.fromNs());
        }
        return earliest;
    }

    private static long leftOut(Recording recording) {
        Matcher count = Pattern.compile("(\\d+) of the program's OpenACC calls")
                .matcher(recording.survey().losses().toString());
        return count.find() ? Long.parseLong(count.group(1)) : 0;
    }
}
