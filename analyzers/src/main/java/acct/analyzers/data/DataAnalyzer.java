package acct.analyzers.data;

import acct.analyzers.Analyzer;
import acct.analyzers.Report;
import acct.analyzers.Run;
import acct.analyzers.traffic.Traffic;
import java.io.IOException;
import java.util.List;

/** Does each side have the data that it uses, and is any of it moved in vain? */
public final class DataAnalyzer implements Analyzer {
    private final List<DataCheck> checks;

    /** @param unified whether the host and the device share one copy of each byte */
    public DataAnalyzer(boolean unified) {
        checks = List.of(new ExactChecks(unified), (run, report) -> Traffic.analyze(run, report, unified));
    }

    @Override
    public String name() {
        return "data";
    }

    @Override
    public void analyze(Run run, Report report) throws IOException {
        for (DataCheck check : checks) {
            check.analyze(run, report);
        }
    }
}
