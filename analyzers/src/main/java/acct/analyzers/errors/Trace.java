package acct.analyzers.errors;

import static acct.formats.parquet.Column.NULL;

import acct.analyzers.Place;
import acct.analyzers.Run;
import acct.formats.dataset.CudaCallRow;
import acct.formats.dataset.ErrorRow;
import acct.formats.dataset.FrameRow;
import acct.formats.dataset.HealthRow;
import acct.formats.dataset.Kind;
import acct.formats.dataset.MappingRow;
import acct.formats.dataset.ProcessRow;
import acct.formats.dataset.Rows;
import acct.formats.dataset.Table;
import acct.formats.dataset.Tables;
import com.carrotsearch.hppc.IntObjectHashMap;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/** One process's errors, and a way through what else it did. */
final class Trace {
    final Run run;
    final ProcessRow process;
    final List<ErrorRow> rows;
    private final Map<Integer, List<FrameRow>> frames = new HashMap<>();

    /** A kernel's launch or a change to device memory. A visitor must not keep it, as it is filled in again. */
    static final class Step {
        enum Type {
            KERNEL,
            ALLOCATE,
            RELEASE,
            RESET
        }

        Type type = Type.KERNEL;
        long timeNs;
        /** The event's, or NULL for a CUDA call. */
        long seq;
        /** Pairs an allocation with its release: a mapping's number, or a CUDA address. */
        long key;

        long bytes;
        long hostAddress;
        /** An OpenACC device, or a CUDA context. */
        long device;

        Place place = Link.NOWHERE;
    }

    Trace(Run run, ProcessRow process, List<ErrorRow> rows, List<FrameRow> frameRows) {
        this.run = run;
        this.process = process;
        this.rows = rows;
        frameRows.forEach(frame ->
                frames.computeIfAbsent(frame.error(), any -> new ArrayList<>()).add(frame));
    }

    /** An error without a time comes after all events. */
    static long time(ErrorRow error) {
        return Objects.requireNonNullElse(error.timeNs(), Long.MAX_VALUE);
    }

    boolean has(HealthRow.Problem problem) {
        return run.health(process.process()).stream().anyMatch(row -> row.problem() == problem);
    }

    /** The script's and the program's own frames, innermost first. */
    List<FrameRow> stack(ErrorRow error) {
        return frames.getOrDefault(error.id(), List.of()).stream()
                .filter(frame -> frame.owner() != FrameRow.Owner.SYSTEM)
                .toList();
    }

    static Place place(FrameRow frame) {
        return new Place("", frame.file(), frame.line(), frame.function(), frame.address(), "");
    }

    /** What a runtime says inside a directive belongs to that directive, unless a script ran it. */
    Place place(ErrorRow error) {
        List<FrameRow> stack = stack(error);
        boolean scripted = !stack.isEmpty() && stack.get(0).owner() == FrameRow.Owner.SCRIPT;
        boolean ownCode = error.source() == ErrorRow.Source.SIGNAL || error.source() == ErrorRow.Source.PROGRAM;
        if (error.site() != null && !scripted && (!ownCode || stack.isEmpty())) {
            return run.place(error.site(), "", "");
        }
        String address =
                error.line() != null || stack.isEmpty() ? null : stack.get(0).address();
        return new Place("", error.file(), error.line(), error.function(), address, "");
    }

    Rows open(Table<?> table, String... columns) throws IOException {
        return run.dataset().rows(table, process.process(), columns);
    }

    /** Visits the steps of OpenACC in order, and then those of CUDA. */
    void walk(Consumer<Step> visitor) throws IOException {
        walkEvents(new Step(), visitor);
        walkCudaCalls(new Step(), visitor);
    }

    private void walkEvents(Step step, Consumer<Step> visitor) throws IOException {
        IntObjectHashMap<Place> sites = new IntObjectHashMap<>();
        run.sites().forEach(site -> sites.put(site.site(), run.place(site.site(), "", "")));
        try (Rows events = open(Tables.EVENTS, "seq", "start_ns", "kind", "site", "device");
                Rows mappings = open(Tables.MAPPINGS, "seq", "action", "mapping", "bytes", "host_address");
                Rows scripts = open(Tables.SCRIPT_EVENTS, "seq", "file", "line", "function")) {
            while (events.next()) {
                step.seq = events.get(0);
                step.timeNs = events.get(1);
                step.device = events.get(4);
                step.place = scripts.nextUpTo(step.seq)
                        ? Link.placeIn(scripts, 1)
                        : sites.getOrDefault((int) events.get(3), Link.NOWHERE);
                if (events.constant(2, Kind.class) == Kind.COMPUTE) {
                    step.type = Step.Type.KERNEL;
                    visitor.accept(step);
                }
                while (mappings.nextUpTo(step.seq)) {
                    MappingRow.Action action = mappings.constant(1, MappingRow.Action.class);
                    if (action != MappingRow.Action.USE) {
                        step.type = action == MappingRow.Action.MAP ? Step.Type.ALLOCATE : Step.Type.RELEASE;
                        step.key = mappings.get(2);
                        step.bytes = mappings.get(3);
                        step.hostAddress = mappings.get(4);
                        visitor.accept(step);
                    }
                }
            }
        }
    }

    private void walkCudaCalls(Step step, Consumer<Step> visitor) throws IOException {
        step.seq = NULL;
        step.hostAddress = NULL;
        try (Rows calls = open(
                Tables.CUDA_CALLS, "action", "start_ns", "handle", "bytes", "context", "file", "line", "function")) {
            while (calls.next()) {
                Step.Type type = switch (calls.constant(0, CudaCallRow.Action.class)) {
                    case LAUNCH -> Step.Type.KERNEL;
                    case ALLOCATE -> Step.Type.ALLOCATE;
                    case FREE -> Step.Type.RELEASE;
                    case RESET -> Step.Type.RESET;
                    default -> null;
                };
                if (type != null) {
                    step.type = type;
                    step.timeNs = calls.get(1);
                    step.key = calls.get(2);
                    step.bytes = calls.get(3);
                    step.device = calls.get(4);
                    step.place = Link.placeIn(calls, 5);
                    visitor.accept(step);
                }
            }
        }
    }
}
