package acct.cli.commands;

import acct.cli.render.Terminal;
import acct.cli.render.TextReport;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Show what this machine can record, and what it lacks.")
final class DoctorCommand implements Callable<Integer> {
    private static final String USUAL =
            "task-clock,page-faults,context-switches,cycles,instructions,ref-cycles,branches,branch-misses,"
                    + "cache-references,cache-misses,PAPI_TOT_INS,PAPI_FP_INS,PAPI_FP_OPS,PAPI_DP_OPS,PAPI_LD_INS,PAPI_SR_INS";

    private final Terminal terminal;

    @Option(names = "--counters", paramLabel = "LIST", description = "Try these CPU counters, and not the usual ones.")
    String counters = USUAL;

    DoctorCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        try (ScratchRecorder trial = new ScratchRecorder()) {
            for (DoctorProbes.Result result : new DoctorProbes(trial).all(counters)) {
                String start = (result.works() ? "ok  " : "no  ")
                        + result.topic()
                        + " ".repeat(12 - result.topic().length());
                String indent = " ".repeat(start.length());
                TextReport.wrapped(start, indent, result.text()).forEach(terminal::line);
            }
        }
        return 0;
    }
}
