package acct.analyzers.kernels;

import acct.analyzers.Analyzer;
import acct.analyzers.Report;
import acct.analyzers.Run;
import acct.analyzers.Skipped;
import acct.formats.dataset.SiteRow;
import java.util.BitSet;

/** Races inside a kernel. No recording shows iterations, so it lists the kernels that could have one as a gap. */
public final class KernelsAnalyzer implements Analyzer {
    @Override
    public String name() {
        return "kernels";
    }

    @Override
    public void analyze(Run run, Report report) {
        BitSet kernels = new BitSet();
        for (SiteRow site : run.sites()) {
            if (site.runsInParallel()) {
                kernels.set(site.site());
            }
        }
        report.add(new Skipped(name(), null, "races inside a kernel are not checked", run.places(kernels)));
    }
}
