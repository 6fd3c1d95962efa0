package acct.cli.commands;

import acct.cli.sql.Database;
import acct.formats.InputException;
import acct.formats.dataset.Count;
import acct.formats.dataset.Counter;
import acct.formats.dataset.Dataset;
import acct.formats.dataset.Pass;
import acct.formats.dataset.PassReader;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Tries each thing that acct can use. */
final class DoctorProbes {
    private final ScratchRecorder trial;

    /** @param text what was found; or what is lost without it, and the remedy */
    record Result(String topic, boolean works, String text) {}

    DoctorProbes(ScratchRecorder trial) {
        this.trial = trial;
    }

    List<Result> all(String counters) throws IOException, InterruptedException {
        List<Result> results = new ArrayList<>(List.of(java(), binutils(), gcc(), sql(), otf2()));
        List<Result> counted = List.of();
        try {
            counted = counters(trial.record(counters, "true"));
            results.add(new Result("collector", true, "records a program"));
        } catch (InputException e) {
            results.add(new Result("collector", false, e.getMessage() + "; build acct again, on this machine"));
        }
        results.addAll(List.of(driver(), library("CUPTI", "cupti"), library("PAPI", "papi")));
        results.addAll(counted);
        return results;
    }

    private static Result java() {
        String found = System.getProperty("java.version") + " in " + System.getProperty("java.home");
        File archive = new File(System.getProperty("acct.archive", ""));
        String remedy = archive.exists()
                ? "delete " + archive + " to try again"
                : "set XDG_CACHE_HOME to a folder that you can write to";
        return new Result(
                "Java",
                true,
                archive.length() > 0
                        ? found
                        : found + "; it starts slowly, as no class archive could be made; " + remedy);
    }

    private static Result sql() {
        try (Database database = new Database()) {
            return new Result(
                    "SQL",
                    true,
                    "DuckDB " + database.rows("SELECT version()").get(0).get(0));
        } catch (IOException e) {
            return new Result("SQL", false, "sql, repl and Arrow export do not work: " + e.getMessage());
        }
    }

    private static Result otf2() throws InterruptedException {
        ScratchRecorder.Output printer = ScratchRecorder.Output.of("otf2-print", "--version");
        return printer.status() == 0
                ? new Result("OTF2", true, printer.firstLine())
                : new Result(
                        "OTF2",
                        false,
                        "without otf2-print, Score-P's traces cannot be imported; install otf2-tools or Score-P");
    }

    private static Result binutils() throws InterruptedException {
        ScratchRecorder.Output addr2line = ScratchRecorder.Output.of("addr2line", "--version");
        boolean works = addr2line.status() == 0
                && ScratchRecorder.Output.of("readelf", "--version").status() == 0;
        return new Result(
                "binutils",
                works,
                works ? addr2line.firstLine() : "without addr2line and readelf, events get no lines; install binutils");
    }

    private Result gcc() throws IOException, InterruptedException {
        Path source = Files.writeString(
                trial.folder().resolve("probe.c"),
                "#include <openacc.h>\nint main(void) {\n#pragma acc parallel\n;\n}\n");
        ScratchRecorder.Output built = ScratchRecorder.Output.of(
                "gcc", "-fopenacc", "-foffload=disable", source.toString(), "-o", source + ".out");
        if (built.status() != 0) {
            return new Result(
                    "gcc",
                    false,
                    "cannot build OpenACC (" + built.firstLine()
                            + "); install gcc with libgomp, unless you use another compiler");
        }
        return new Result(
                "gcc",
                true,
                ScratchRecorder.Output.of("gcc", "-dumpfullversion").firstLine() + " builds OpenACC programs");
    }

    private static Result driver() throws InterruptedException {
        ScratchRecorder.Output gpus =
                ScratchRecorder.Output.of("nvidia-smi", "--query-gpu=name,driver_version", "--format=csv,noheader");
        return gpus.status() == 0
                ? new Result("GPU driver", true, gpus.firstLine())
                : new Result(
                        "GPU driver",
                        false,
                        "no NVIDIA GPU answers, so runs are checked on the CPU; for device times and GPU counters, record on a node with a GPU and its driver");
    }

    /** The collector's own search is asked, through a program that has it preloaded. */
    private Result library(String topic, String name) throws IOException, InterruptedException {
        Path launcher = ScratchRecorder.launcher();
        ScratchRecorder.Output found = ScratchRecorder.Output.of(
                launcher.toString(),
                "-o",
                trial.folder().resolve(name + ".bin").toString(),
                "--",
                launcher.resolveSibling("acct-locate").toString(),
                name);
        return found.status() == 0
                ? new Result(topic, true, found.lastLine())
                : new Result(
                        topic,
                        false,
                        name.equals("papi")
                                ? "libpapi was not found, so PAPI's events cannot be recorded; install PAPI (libpapi-dev on Debian), or set ACCT_PAPI to its path"
                                : "libcupti was not found, so there are no device times, driver errors or GPU counters; install the CUDA toolkit, or set ACCT_CUPTI to its path");
    }

    private static List<Result> counters(Dataset recording) throws IOException {
        Map<String, List<String>> byReason = new TreeMap<>();
        try (PassReader passes = new PassReader(recording, 0)) {
            Pass whole = passes.next();
            for (Count count : whole == null ? List.<Count>of() : whole.counts) {
                if (count.counter().scope() != Counter.Scope.GPU) {
                    byReason.computeIfAbsent(Objects.requireNonNullElse(count.reason(), ""), any -> new ArrayList<>())
                            .add(count.counter().name());
                }
            }
        }
        List<Result> results = new ArrayList<>();
        byReason.forEach((reason, names) -> results.add(new Result(
                "counters", reason.isEmpty(), String.join(", ", names) + (reason.isEmpty() ? "" : ": " + reason))));
        return results;
    }
}
