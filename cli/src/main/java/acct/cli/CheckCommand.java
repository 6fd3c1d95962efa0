package acct.cli;

import acct.analyzers.Baseline;
import acct.formats.InputException;
import acct.formats.dataset.Manifest;
import acct.formats.raw.RunFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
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
                "%nThe exit status is 1 for findings, and otherwise the program's own.%nWith a format other than text, the program's output goes to standard error.",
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
    Path recording = Traces.DEFAULT_RECORDING;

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
        List<String> arguments = new ArrayList<>(List.of("-o", recording.toString(), "--"));
        String counters = spec.findOption("--counters").getValue();
        arguments.addAll(0, counters == null ? List.of() : List.of("--counters", counters));
        arguments.addAll(0, interval == null ? List.of() : List.of("--interval", interval));
        arguments.addAll(0, deviceTimes ? List.of("--device-times") : List.of());
        arguments.addAll(0, pinpoint ? List.of("--pinpoint") : List.of());
        arguments.addAll(program);
        List<Manifest.Input> before = inputs();
        int status = Programs.record(arguments, options.format != AnalysisOptions.Format.TEXT);
        List<Manifest.Input> after = inputs();
        // An earlier recording that could not be moved away must not pass for this run's.
        if (after.isEmpty() || after.equals(before)) {
            if (!NOT_STARTED.contains(status)) {
                terminal.message("nothing was recorded"
                        + (status == 0 ? "" : ", and " + program.get(0) + " exited with status " + status)
                        + "; does it reach an OpenACC directive, and was it built with -fopenacc or the like?");
            }
            return Acct.BAD_INPUT;
        }
        int verdict = options.analyze(recording, baseline, terminal);
        if (status != 0) {
            terminal.message(program.get(0) + " exited with status " + status);
        }
        return verdict != 0 ? verdict : status;
    }

    /** An interactive shell from `srun --pty` has its step's variables too. */
    private static boolean isOneOfSeveralTasks() {
        return System.getenv("SLURM_PTY_PORT") == null
                && Stream.of("SLURM_STEP_NUM_TASKS", "OMPI_COMM_WORLD_SIZE", "PMI_SIZE")
                        .map(name -> System.getenv().getOrDefault(name, ""))
                        .anyMatch(tasks -> tasks.matches("[2-9]|[1-9]\\d+"));
    }

    private List<Manifest.Input> inputs() throws IOException {
        List<Manifest.Input> inputs = new ArrayList<>();
        try {
            for (Path file : RunFiles.of(recording).files()) {
                inputs.add(Manifest.Input.of(file));
            }
        } catch (InputException none) {
            // The collector says so if the name is taken by something else.
        }
        return inputs;
    }
}
