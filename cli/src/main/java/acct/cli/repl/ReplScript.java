package acct.cli.repl;

import acct.cli.batch.ExitStatus;
import acct.cli.sql.Sql;
import acct.cli.sql.SqlFormat;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;

/** Feeds the REPL from a pipe or a file. */
public final class ReplScript {
    private ReplScript() {}

    public static int run(Repl repl, BufferedReader script) throws IOException {
        OutputStream out = SqlFormat.standardOutput();
        StringBuilder entry = new StringBuilder();
        String open = "";
        int number = 0;
        int first = 1;
        for (String line = script.readLine(); line != null; line = script.readLine()) {
            String text = number++ == 0 ? Sql.withoutMark(line) : line;
            entry.append(text).append('\n');
            open = number == first && Repl.isCommand(text) ? "" : Sql.leftOpen(open + text);
            if (open.isEmpty()) {
                Repl.Outcome outcome = repl.run(entry.toString(), out, SqlFormat.UNLIMITED, "line " + first + ": ");
                if (outcome != Repl.Outcome.DONE) {
                    return status(outcome);
                }
                entry.setLength(0);
                first = number + 1;
            }
        }
        return status(repl.run(entry.toString(), out, SqlFormat.UNLIMITED, "line " + first + ": "));
    }

    private static int status(Repl.Outcome outcome) {
        return outcome == Repl.Outcome.FAILED ? ExitStatus.BAD_INPUT : 0;
    }
}
