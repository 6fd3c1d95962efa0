package acct.cli.repl;

import acct.formats.dataset.Names;
import java.util.Arrays;
import java.util.Optional;

/** The REPL's dot commands. */
public enum ReplAction {
    OPEN("TRACE [NAME]", 1, 2, "open another trace; its tables are also NAME.TABLE"),
    USE("NAME", 1, 1, "make an open trace the current one"),
    TRACES("", 0, 0, "list the open traces"),
    TABLES("", 0, 0, "list the tables and views"),
    DESCRIBE("TABLE", 1, 1, "list a table's columns"),
    ANALYZE("[OPTION...]", 0, Integer.MAX_VALUE, "run analyzers, with the options of `acct analyze`"),
    FINDING("[NUMBER]", 0, 1, "show a finding with its source, or list them all"),
    TIMELINE("SEQ [PROCESS]", 1, 2, "draw the queues around an event"),
    FORMAT("table|csv|json", 1, 1, "choose how results are written"),
    HELP("", 0, 0, "show this list"),
    QUIT("", 0, 0, "leave; Ctrl-D does too");

    private final String parameters;
    private final int fewest;
    private final int most;
    private final String description;

    ReplAction(String parameters, int fewest, int most, String description) {
        this.parameters = parameters;
        this.fewest = fewest;
        this.most = most;
        this.description = description;
    }

    static Optional<ReplAction> named(String word) {
        return word.equals(".exit")
                ? Optional.of(QUIT)
                : Arrays.stream(values())
                        .filter(action -> action.word().equalsIgnoreCase(word))
                        .findFirst();
    }

    public String word() {
        return "." + Names.of(this);
    }

    public String usage() {
        return (word() + " " + parameters).strip();
    }

    String description() {
        return description;
    }

    boolean takes(int arguments) {
        return arguments >= fewest && arguments <= most;
    }
}
