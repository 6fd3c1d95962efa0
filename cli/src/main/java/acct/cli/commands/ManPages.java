package acct.cli.commands;

import static java.nio.charset.StandardCharsets.UTF_8;

import acct.cli.render.Terminal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import picocli.AutoComplete;
import picocli.CommandLine;

/** Writes the man pages and the shell completion for an installation, from the commands' own help. */
public final class ManPages {
    private ManPages() {}

    /** The argument is the installation's share folder. Standard input is the help of `acct record`, a C program. */
    public static void main(String[] arguments) throws IOException {
        Path pages = Files.createDirectories(Path.of(arguments[0], "man/man1"));
        Path completions = Files.createDirectories(Path.of(arguments[0], "bash-completion/completions"));
        CommandLine acct = Acct.commandLine(Terminal.system(), Acct.COMMANDS);
        String recordHelp = new String(System.in.readAllBytes(), UTF_8);
        String others =
                Acct.COMMANDS.stream().map(name -> "acct-" + name + "(1)").collect(Collectors.joining(", "));
        Files.writeString(
                pages.resolve("acct.1"),
                page("acct", "check runs of OpenACC programs", acct.getUsageMessage(), others));
        for (Map.Entry<String, CommandLine> command : acct.getSubcommands().entrySet()) {
            String name = "acct-" + command.getKey();
            String summary = command.getValue().getCommandSpec().usageMessage().description()[0];
            String help = command.getKey().equals("record")
                    ? recordHelp
                    : command.getValue().getUsageMessage();
            Files.writeString(pages.resolve(name + ".1"), page(name, summary, help, "acct(1)"));
        }
        Files.writeString(completions.resolve("acct"), AutoComplete.bash("acct", acct));
    }

    private static String page(String name, String summary, String help, String seeAlso) {
        return ".TH " + name.toUpperCase(Locale.ROOT) + " 1\n.SH NAME\n" + escape(name + " - " + summary)
                + "\n.SH DESCRIPTION\n.nf\n" + escape(help.strip()) + "\n.fi\n.SH SEE ALSO\n" + escape(seeAlso)
                + "\n.PP\nThe manual is in share/doc/acct of the installation.\n";
    }

    private static String escape(String text) {
        return text.replace("\\", "\\e").replace("-", "\\-").replaceAll("(?m)^(?=[.'])", "\\\\&");
    }
}
