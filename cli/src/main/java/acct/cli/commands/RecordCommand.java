package acct.cli.commands;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** Only listed here: the launcher hands `acct record` straight to the collector's own program, which needs no Java. */
@Command(description = "Run a program and write its OpenACC events to raw.bin.")
final class RecordCommand implements Callable<Integer> {
    @CommandLine.Unmatched
    List<String> arguments = new ArrayList<>();

    @Override
    public Integer call() throws IOException, InterruptedException {
        return Subprocesses.record(arguments);
    }
}
