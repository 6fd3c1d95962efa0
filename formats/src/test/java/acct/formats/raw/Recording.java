package acct.formats.raw;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A raw file, read whole. */
record Recording(RawHeader header, Survey survey, long size, List<Operation> operations) {

    record Operation(
            Shape shape,
            int thread,
            int depth,
            long startNs,
            long durationNs,
            long result,
            int deviceType,
            int device) {
        EntryCall call() {
            return (EntryCall) shape;
        }

        Callback callback() {
            return (Callback) shape;
        }

        /** The entry point or event, its queue, and then the waits and sizes of a call. */
        String summary() {
            if (shape instanceof EntryCall call) {
                return call.entry + " " + call.async + " " + Arrays.toString(call.waits) + " "
                        + Arrays.toString(call.maps.sizes());
            }
            return ">".repeat(depth) + callback().event + " "
                    + callback().target.async();
        }
    }

    static Recording of(Path path) throws IOException {
        try (RawFile file = RawFile.open(path)) {
            List<Operation> operations = new ArrayList<>();
            for (Operations cursor = file.operations(); cursor.next(); ) {
                operations.add(new Operation(
                        cursor.shape(),
                        cursor.thread(),
                        cursor.depth(),
                        cursor.startNs(),
                        cursor.durationNs(),
                        cursor.result(),
                        cursor.deviceType(),
                        cursor.deviceNumber()));
            }
            return new Recording(file.header(), file.survey(), file.size(), operations);
        }
    }

    static Recording in(Path folder) throws IOException {
        return of(folder.resolve("raw.bin"));
    }

    static List<Recording> runIn(Path folder) throws IOException {
        List<Recording> run = new ArrayList<>();
        for (Path file : RunFiles.of(folder.resolve("raw.bin")).files()) {
            run.add(of(file));
        }
        return run;
    }

    /** What the step "count" of process.c marks. */
    static List<Integer> upTo(int count) {
        return IntStream.range(0, count).boxed().toList();
    }

    /** The queue of each wait directive, by which process.c marks its steps. */
    List<Integer> marks() {
        return operations.stream()
                .filter(operation -> operation.shape instanceof EntryCall call && call.entry == Entry.GOACC_WAIT)
                .map(operation -> operation.call().waits[0])
                .toList();
    }

    List<String> summaries() {
        return operations.stream().map(Operation::summary).toList();
    }

    List<String> callers() {
        return operations.stream()
                .map(operation -> CompiledPrograms.callerOf(operation.shape))
                .toList();
    }

    List<Loss.Kind> losses() {
        return survey.losses().stream().map(Loss::kind).toList();
    }

    Operation get(int index) {
        return operations.get(index < 0 ? operations.size() + index : index);
    }
}
