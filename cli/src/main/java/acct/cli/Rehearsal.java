package acct.cli;

/** Run by the launcher in a scratch folder, to learn which classes belong in the class archive. */
public final class Rehearsal {
    private Rehearsal() {}

    public static void main(String[] arguments) {
        Terminal terminal = Terminal.system();
        Acct.run(terminal, "demo");
        Acct.run(terminal, "sql", "acct-demo/raw.acct", "SELECT *, 0.5, sum(line) OVER () FROM findings");
        terminal.flush();
        System.exit(0);
    }
}
