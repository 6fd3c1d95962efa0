package acct.cli.commands;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** Only listed here: the launcher hands `acct cc` straight to its script, since a build calls it for every file. */
@Command(description = "Build with GCC so that a run shows every byte that it touches.")
final class CcCommand implements Callable<Integer> {
    @CommandLine.Unmatched
    List<String> arguments = new ArrayList<>();

    @Override
    public Integer call() throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(arguments);
        command.add(
                0,
                Path.of(System.getProperty("acct.record", "acct-record"))
                        .resolveSibling("exact/acct-cc")
                        .toString());
        return new ProcessBuilder(command).inheritIO().start().waitFor();
    }
}
