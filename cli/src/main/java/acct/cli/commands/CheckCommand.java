package acct.cli.commands;

import acct.analyzers.Baseline;
import acct.analyzers.Report;
import acct.cli.batch.AnalysisOptions;
import acct.cli.batch.CounterOptions;
import acct.cli.batch.ExitStatus;
import acct.cli.batch.Traces;
import acct.cli.render.Terminal;
import acct.formats.InputException;
import acct.formats.raw.LiveProcess;
import acct.formats.raw.RunFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        description = "Record a program, then analyze the run.",
        customSynopsis = "acct check [OPTIONS] -- PROGRAM [ARGUMENT...]",
        footer =
                "%nThe exit status is 1 for findings, else the program's own if that is not 0,%nelse 3 for an incomplete recording.%nWith a format other than text, the program's output goes to standard error.",
        modelTransformer = CounterOptions.ForRecording.class,
        sortOptions = false)
final class CheckCommand implements Callable<Integer> {
    private static final Set<Integer> NOT_STARTED = Set.of(126, 127);

    private final Terminal terminal;

    @Parameters(
            arity = "1..*",
            paramLabel = "PROGRAM",
            description = "The program and its arguments, or a launcher such as mpirun.")
    List<String> program;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "The recording. Default: raw.bin.")
    Path output = Traces.DEFAULT_RECORDING;

    @Spec
    CommandSpec spec;

    @Option(
            names = "--interval",
            paramLabel = "DURATION",
            description = "Also read the counters this often, such as 10ms.")
    @Nullable
    String interval;

    @Option(names = "--device-times", description = "Also time each kernel and copy on an NVIDIA GPU.")
    boolean deviceTimes;

    @Option(names = "--pinpoint", description = "If a GPU kernel faults, ask the driver which one.")
    boolean pinpoint;

    @Mixin
    AnalysisOptions options;

    CheckCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (isOneOfSeveralTasks() && !spec.commandLine().getParseResult().hasMatchedOption("-o")) {
            throw new InputException("each task would analyze the run before the others have ended; put the launcher"
                    + " inside, as in `acct check -- srun ./app`, or start `acct record` and then run `acct analyze`");
        }
        Baseline baseline = options.baseline();
        try (RecordingSlot slot = RecordingSlot.take(output)) {
            if (!slot.recording().equals(output)) {
                terminal.message(output + " is in use, so this run goes to " + slot.recording());
            }
            return check(slot.recording(), baseline);
        }
    }

    private int check(Path recording, Baseline baseline) throws IOException, InterruptedException {
        String runId = "check-" + Long.toHexString(System.currentTimeMillis()) + "-"
                + Long.toHexString(ThreadLocalRandom.current().nextLong());
        Process process = Subprocesses.record(
                recordArguments(recording),
                options.format != AnalysisOptions.Format.TEXT,
                Map.of("ACCT_RUN_ID", runId));
        int status = process.waitFor();
        RunFiles run = RunFiles.ofRun(recording, runId, !isOneOfSeveralTasks());
        List<LiveProcess> left = LiveProcess.ofRun(recording, runId);
        if (!left.isEmpty()
                && run.notices().stream().noneMatch(notice -> notice.kind() == RunFiles.Notice.Kind.RUNNING)) {
            terminal.message(LiveProcess.describe(left) + " still running; what happens from now on is not checked");
        }
        if (run.files().isEmpty()) {
            sayNothingWasRecorded(run, status);
            return ExitStatus.BAD_INPUT;
        }
        run.noteSignal(process.pid(), status);
        Report report = options.report(new Traces(terminal).open(run, recording, options.sourceRoot), baseline);
        options.print(report, recording, terminal);
        if (status != 0) {
            terminal.message(program.get(0) + " exited with status " + status);
        }
        return options.status(report, status, terminal);
    }

    private List<String> recordArguments(Path recording) {
        List<String> arguments = new ArrayList<>(List.of("-o", recording.toString()));
        String counters = spec.findOption("--counters").getValue();
        arguments.addAll(counters == null ? List.of() : List.of("--counters", counters));
        arguments.addAll(interval == null ? List.of() : List.of("--interval", interval));
        arguments.addAll(deviceTimes ? List.of("--device-times") : List.of());
        arguments.addAll(pinpoint ? List.of("--pinpoint") : List.of());
        arguments.add("--");
        arguments.addAll(program);
        return arguments;
    }

    private void sayNothingWasRecorded(RunFiles run, int status) {
        run.notices().forEach(notice -> terminal.message(notice.text()));
        if (!NOT_STARTED.contains(status)) {
            terminal.message("nothing was recorded"
                    + (status == 0 ? "" : ", and " + program.get(0) + " exited with status " + status)
                    + (run.notices().isEmpty()
                            ? "; does it reach an OpenACC directive, and was it built with -fopenacc or the like?"
                            : ""));
        }
    }

    /** An interactive shell from `srun --pty` has its step's variables too. */
    private static boolean isOneOfSeveralTasks() {
        return System.getenv("SLURM_PTY_PORT") == null
                && Stream.of("SLURM_STEP_NUM_TASKS", "OMPI_COMM_WORLD_SIZE", "PMI_SIZE")
                        .map(name -> System.getenv().getOrDefault(name, ""))
                        .anyMatch(tasks -> tasks.matches("[2-9]|[1-9]\\d+"));
    }
}
