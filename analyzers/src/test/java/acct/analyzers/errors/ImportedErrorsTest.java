package acct.analyzers.errors;

import static org.assertj.core.api.Assertions.assertThat;

import acct.analyzers.Baseline;
import acct.analyzers.Finding;
import acct.analyzers.Place;
import acct.analyzers.Report;
import acct.analyzers.Run;
import acct.analyzers.Severity;
import acct.formats.dataset.Dataset;
import acct.formats.dataset.DatasetBuilder;
import acct.formats.dataset.ErrorRow;
import acct.formats.dataset.ErrorRow.Cause;
import acct.formats.dataset.Manifest;
import acct.formats.dataset.ProcessRow;
import acct.formats.dataset.Tables;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Errors as a job's log gives them: places, but no events, times or stacks. */
class ImportedErrorsTest {
    @TempDir
    Path folder;

    private final List<ErrorRow> rows = new ArrayList<>();

    private void add(Cause cause, @Nullable Long device, @Nullable Long address, int line) {
        rows.add(new ErrorRow(
                0,
                rows.size(),
                null,
                null,
                null,
                null,
                ErrorRow.Source.RUNTIME,
                "nvhpc",
                cause,
                null,
                "a message",
                null,
                false,
                1,
                device,
                address,
                64L,
                "sea.f90",
                line,
                "tide"));
    }

    private Finding analyze() throws IOException {
        Path path = folder.resolve("log.acct");
        try (DatasetBuilder dataset = new DatasetBuilder(path)) {
            dataset.write(
                    Tables.PROCESSES,
                    List.of(new ProcessRow(0, 3, null, null, null, "nvhpc", false, null, 0, null, 0, 0, 0)));
            dataset.write(Tables.ERRORS, rows);
            dataset.publish(new Manifest("log", List.of(), null, Tables.names(), List.of("errors"), Map.of()));
        }
        List<Finding> findings = Report.of(new Run(Dataset.open(path)), List.of(new ErrorsAnalyzer()), Baseline.empty())
                .findings();
        assertThat(findings).extracting(Finding::severity).containsExactly(Severity.ERROR);
        return findings.get(0);
    }

    @Test
    void thePlaceThatNoticedAFaultIsNotCalledItsOrigin() throws IOException {
        add(Cause.DEVICE_FAULT, null, null, 40);
        add(Cause.DEVICE_FAULT, null, null, 50);

        Finding finding = analyze();

        assertThat(finding.location().role()).isEqualTo("noticed");
        assertThat(finding.location().line()).isEqualTo(40);
        assertThat(finding.evidence()).containsEntry("echoes", 1L);
    }

    @Test
    void aPresentTableShowsTheOtherDevice() throws IOException {
        add(Cause.PRESENT_ENTRY, 2L, 4096L, 10);
        add(Cause.PRESENT_ENTRY, 2L, 8192L, 20);
        add(Cause.MAPPING, 0L, 8192L, 30);

        Finding finding = analyze();

        assertThat(finding.evidence()).containsEntry("history", "wrong_device");
        assertThat(finding.location().line()).isEqualTo(20);
        assertThat(finding.related()).extracting(Place::line).containsExactly(30);
    }
}
