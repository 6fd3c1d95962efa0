package acct.cli.commands;

import static java.nio.charset.StandardCharsets.UTF_8;

import acct.cli.batch.Traces;
import acct.cli.render.Terminal;
import acct.cli.repl.Repl;
import acct.cli.repl.ReplConsole;
import acct.cli.repl.ReplScript;
import acct.cli.sql.SqlSession;
import acct.formats.InputException;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        description = "Explore traces with SQL, interactively or from a script.",
        footer = "%nInside, .help lists the commands. A script on standard input stops at its first%nerror.")
final class ReplCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Parameters(paramLabel = "TRACE", description = Traces.PARAMETER)
    List<Path> traces = new ArrayList<>();

    ReplCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        try (SqlSession session = new SqlSession(terminal)) {
            for (Path trace : traces.isEmpty() ? defaultTrace() : traces) {
                session.add(trace, new Traces(terminal).open(trace, null), null);
            }
            Repl repl = new Repl(session, terminal);
            return System.getProperty("acct.terminals", "").startsWith("01")
                    ? ReplConsole.run(repl, session, terminal)
                    : ReplScript.run(repl, new BufferedReader(new java.io.InputStreamReader(System.in, UTF_8)));
        }
    }

    private static List<Path> defaultTrace() throws IOException {
        try {
            return List.of(Traces.orDefault(null));
        } catch (InputException none) {
            return List.of();
        }
    }
}
