package acct.analyzers.data;

import acct.analyzers.Report;
import acct.analyzers.Run;
import java.io.IOException;

/** One or more checks of the `data` analyzer. Each lists itself as skipped where it lacks evidence. */
public interface DataCheck {
    void analyze(Run run, Report report) throws IOException;
}
