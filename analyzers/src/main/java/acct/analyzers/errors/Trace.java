package acct.analyzers.errors;

import acct.analyzers.Place;
import acct.analyzers.Run;
import acct.analyzers.replay.CudaCall;
import acct.analyzers.replay.Event;
import acct.analyzers.replay.Replay;
import acct.analyzers.replay.ScriptLines;
import acct.formats.dataset.ErrorRow;
import acct.formats.dataset.FrameRow;
import acct.formats.dataset.HealthRow;
import acct.formats.dataset.ProcessRow;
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
    private final Map<Integer, Place> sitePlaces = new HashMap<>();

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

    /** An event belongs to the line of a script that caused it, or else to its directive. */
    Place place(Event event, ScriptLines scripts) throws IOException {
        ScriptLines.ScriptLine script = scripts.next();
        return script != null
                ? new Place("", script.file(), script.line(), script.function(), null, "")
                : sitePlaces.computeIfAbsent(event.site, site -> run.place(site, "", ""));
    }

    Replay replay() throws IOException {
        return new Replay(run.dataset(), process);
    }

    void forEachCudaCall(Consumer<CudaCall> visitor) throws IOException {
        CudaCall.forEach(run.dataset(), process, visitor);
    }
}
