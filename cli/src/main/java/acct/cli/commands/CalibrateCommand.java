package acct.cli.commands;

import acct.analyzers.counters.Calibration;
import acct.analyzers.counters.CalibrationFile;
import acct.analyzers.counters.CalibrationFit;
import acct.analyzers.counters.Figures;
import acct.cli.render.Terminal;
import acct.cli.render.TextReport;
import acct.formats.InputException;
import acct.formats.dataset.CounterSetupRow;
import acct.formats.dataset.Dataset;
import acct.formats.dataset.Tables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description = "Try this machine's CPU counters on kernels with known counts.",
        footer = "%nThen `acct analyze --calibration calibration.json` gives corrected counts.",
        sortOptions = false)
final class CalibrateCommand implements Callable<Integer> {
    private static final String USUAL =
            "instructions,branches,page-faults,PAPI_FP_INS,PAPI_FP_OPS,PAPI_DP_OPS,PAPI_LD_INS,PAPI_SR_INS";
    private static final String ROW = "  %-12s %10s %10s %10s %10s";

    private final Terminal terminal;

    @Option(
            names = "--counters",
            paramLabel = "LIST",
            description =
                    "Default: instructions, branches, page faults, and PAPI's floating-point work, loads and stores.")
    String counters = USUAL;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Default: calibration.json. An earlier one is kept as FILE.old.")
    Path output = Path.of("calibration.json");

    CalibrateCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Path old = output.resolveSibling(output.getFileName() + ".old");
        requireReplaceable(output);
        requireReplaceable(old);
        Calibration calibration = measure();
        calibration.results().forEach(this::print);
        if (calibration.results().stream().allMatch(result -> result.verdict() == Calibration.Verdict.NOT_COUNTED)) {
            throw new InputException("nothing could be counted, so " + output + " was not written; see `acct doctor`");
        }
        if (Files.exists(output)) {
            Files.move(output, old, StandardCopyOption.REPLACE_EXISTING);
        }
        CalibrationFile.write(calibration, output);
        terminal.message("wrote " + output + "; use it with `acct analyze --calibration " + output + "`");
        return 0;
    }

    private static void requireReplaceable(Path file) throws IOException {
        try {
            if (Files.exists(file)) {
                CalibrationFile.read(file);
            }
        } catch (InputException other) {
            throw new InputException(file + " exists and is not a calibration; choose another file with -o", other);
        }
    }

    /** Each counter has a run to itself, so that none has to take turns. */
    private Calibration measure() throws IOException, InterruptedException {
        String kernels =
                ScratchRecorder.launcher().resolveSibling("acct-calibrate").toString();
        List<Calibration.Result> results = new ArrayList<>();
        CounterSetupRow setup = null;
        try (ScratchRecorder trial = new ScratchRecorder()) {
            for (String name : ScratchRecorder.names(counters)) {
                Dataset recording = trial.record(name, kernels);
                results.add(CalibrationFit.of(recording, name));
                setup = recording.all(Tables.COUNTER_SETUPS).get(0);
            }
        }
        if (setup == null) {
            throw new InputException("--counters names no counter");
        }
        return new Calibration(setup.cpu(), setup.cpuId(), results);
    }

    private void print(Calibration.Result result) {
        TextReport.wrapped("", "    ", result.counter() + " " + result.describe())
                .forEach(terminal::line);
        if (result.kernels().isEmpty()) {
            return;
        }
        terminal.line(String.format(Locale.ROOT, ROW, "an iteration", "known", "counted", "ratio", "offset"));
        for (Calibration.Row row : result.kernels()) {
            Double known = row.known();
            double slope = Math.rint(row.slope() * 1000) / 1000;
            terminal.line(String.format(
                    Locale.ROOT,
                    ROW,
                    row.kernel(),
                    known == null ? "-" : Figures.rough(known),
                    Figures.rough(slope),
                    known == null || known == 0 ? "-" : Figures.ratio(Math.rint(1000 * slope / known) / 1000),
                    Math.round(row.offset())));
        }
        terminal.line("");
    }
}
