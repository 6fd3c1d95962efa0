package acct.analyzers;

import java.io.IOException;

/** Answers one question about a run. */
public interface Analyzer {
    /** As in its option and in findings, such as "waits". */
    String name();

    void analyze(Run run, Report report) throws IOException;
}
