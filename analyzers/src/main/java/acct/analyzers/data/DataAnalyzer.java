package acct.analyzers.data;

import acct.analyzers.Analyzer;
import acct.analyzers.Report;
import acct.analyzers.Run;
import acct.analyzers.data.traffic.Traffic;
import java.io.IOException;

/** Does each side have the data that it uses, and is any of it moved in vain? */
public final class DataAnalyzer implements Analyzer {
    private final boolean unified;

    /** @param unified whether the host and the device share one copy of each byte */
    public DataAnalyzer(boolean unified) {
        this.unified = unified;
    }

    @Override
    public String name() {
        return "data";
    }

    @Override
    public void analyze(Run run, Report report) throws IOException {
        ExactChecks.analyze(report, unified);
        Traffic.analyze(report, unified);
    }
}
