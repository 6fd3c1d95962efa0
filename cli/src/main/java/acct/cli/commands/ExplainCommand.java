package acct.cli.commands;

import acct.analyzers.Check;
import acct.analyzers.Words;
import acct.cli.render.Resources;
import acct.cli.render.Terminal;
import acct.formats.InputException;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Say what a check means and how to fix its findings.")
final class ExplainCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Parameters(
            arity = "0..1",
            paramLabel = "CHECK",
            description = "Such as queue-race. Without it, the checks are listed.")
    @Nullable
    String name;

    ExplainCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        if (name == null) {
            for (Check check : Check.values()) {
                terminal.line(check.id() + " (--" + check.analyzer() + ")");
                terminal.line("    " + check.summary());
            }
            return 0;
        }
        String id = name.toLowerCase(Locale.ROOT).replace('_', '-');
        List<String> ids = Arrays.stream(Check.values()).map(Check::id).toList();
        if (!ids.contains(id)) {
            throw new InputException("there is no check `" + name + "`; the checks are " + Words.list(ids));
        }
        terminal.out().print(Resources.text("checks/" + id + ".md"));
        return 0;
    }
}
