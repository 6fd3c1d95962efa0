package acct.cli.commands;

import acct.cli.render.Terminal;

/** Run by the launcher in a scratch folder, to learn which classes belong in the class archive. */
public final class ClassArchiveTraining {
    private ClassArchiveTraining() {}

    public static void main(String[] arguments) {
        Terminal terminal = Terminal.system();
        Acct.run(terminal, "demo");
        Acct.run(terminal, "sql", "acct-demo/raw.acct", "SELECT *, 0.5, sum(line) OVER () FROM findings");
        Acct.run(terminal, "report", "acct-demo/raw.acct");
        Acct.run(terminal, "diff", "acct-demo/raw.acct", "acct-demo/raw.acct");
        Acct.run(terminal, "--help");
        terminal.flush();
        // Classes that only main loads belong there too.
        Acct.main(new String[] {"sql", "acct-demo/raw.acct", "FROM events", "--format", "csv"});
    }
}
