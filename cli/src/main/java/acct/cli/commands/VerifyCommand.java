package acct.cli.commands;

import acct.analyzers.Words;
import acct.cli.batch.ExitStatus;
import acct.cli.batch.Traces;
import acct.cli.render.Terminal;
import acct.formats.InputException;
import acct.formats.dataset.Dataset;
import acct.formats.dataset.HealthRow;
import acct.formats.dataset.Table;
import acct.formats.dataset.Tables;
import acct.formats.raw.Loss;
import acct.formats.raw.RunFiles;
import acct.formats.raw.SurveyedFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Check a trace's checksums; exit with 1 if anything is lost.")
final class VerifyCommand implements Callable<Integer> {
    private final Terminal terminal;
    private boolean damaged;

    @Parameters(arity = "0..1", paramLabel = "TRACE", description = Traces.PARAMETER)
    @Nullable
    Path trace;

    VerifyCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        Path named = Traces.orDefault(trace);
        String checked =
                Files.isDirectory(named) ? verifyDataset(Dataset.open(named)) : verifyRecording(RunFiles.of(named));
        terminal.line(named + (damaged ? " is not whole" : " is whole") + ": checked " + checked);
        return damaged ? ExitStatus.FINDINGS : 0;
    }

    private String verifyRecording(RunFiles run) throws IOException {
        for (RunFiles.Notice notice : run.notices()) {
            terminal.line(notice.text());
            damaged |= notice.isIncomplete();
        }
        long chunks = 0;
        for (SurveyedFile recording : SurveyedFile.survey(run.files())) {
            chunks += recording.survey().chunks();
            for (Loss loss : recording.survey().losses()) {
                terminal.line(recording.file() + ": " + loss.description());
                damaged |= loss.kind() != Loss.Kind.UNFINISHED;
            }
        }
        return Words.count(chunks, "chunk") + " in " + Words.count(run.files().size(), "file");
    }

    private String verifyDataset(Dataset dataset) throws IOException {
        for (Table<?> table : Tables.ALL) {
            try {
                dataset.verify(table);
            } catch (InputException damage) {
                terminal.line(String.valueOf(damage.getMessage()));
                damaged = true;
            }
        }
        for (HealthRow row : damaged ? List.<HealthRow>of() : dataset.all(Tables.HEALTH)) {
            if (row.problem().isIncomplete()) {
                terminal.line(row.message());
                damaged = true;
            }
        }
        return Words.count(Tables.ALL.size(), "table");
    }
}
