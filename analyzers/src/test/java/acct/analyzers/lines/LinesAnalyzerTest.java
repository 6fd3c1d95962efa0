package acct.analyzers.lines;

import static org.assertj.core.api.Assertions.assertThat;

import acct.analyzers.Baseline;
import acct.analyzers.Check;
import acct.analyzers.Report;
import acct.analyzers.Run;
import acct.analyzers.Skipped;
import acct.formats.dataset.Dataset;
import acct.formats.dataset.DatasetBuilder;
import acct.formats.dataset.DirectiveRow;
import acct.formats.dataset.FileRow;
import acct.formats.dataset.FileRow.State;
import acct.formats.dataset.LookalikeRow;
import acct.formats.dataset.Manifest;
import acct.formats.dataset.Names;
import acct.formats.dataset.ProcessRow;
import acct.formats.dataset.SiteRow;
import acct.formats.dataset.SiteRow.Reason;
import acct.formats.dataset.SiteRow.Status;
import acct.formats.dataset.Tables;
import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** From the tables that placing fills to the findings. Each case starts with one exact site in "app.c". */
class LinesAnalyzerTest {
    private final List<SiteRow> sites = new ArrayList<>();
    private final Map<String, FileRow> files = new LinkedHashMap<>();
    private final List<LookalikeRow> lookalikes = new ArrayList<>();
    private final List<DirectiveRow> directives = new ArrayList<>();

    @BeforeEach
    void startWithASoundProgram() {
        file("app", State.MATCHES);
        file("app.c", State.MATCHES);
        site(Status.EXACT, null, 5, null, null);
    }

    private void file(String name, State state) {
        files.put(
                name, new FileRow(name, !name.contains("."), state, state == State.CHANGED ? "it differs" : null, 99));
    }

    /** A wait that the runtime reports at a place, or only the debug information at its own line. */
    private void site(
            Status status,
            @Nullable Reason reason,
            @Nullable Integer line,
            @Nullable String reportedFile,
            @Nullable Integer reportedLine) {
        String candidates = reason == Reason.AMBIGUOUS ? "app.c:10\napp.c:20" : null;
        sites.add(new SiteRow(
                sites.size(),
                "wait",
                "app.c",
                line,
                "main",
                status,
                reason,
                candidates,
                reportedFile,
                reportedLine,
                "app.c",
                line,
                "app",
                1L,
                null));
    }

    private Report report() throws IOException {
        Path folder = Jimfs.newFileSystem(Configuration.unix()).getPath("/run.acct");
        try (DatasetBuilder builder = new DatasetBuilder(folder)) {
            builder.write(
                    Tables.PROCESSES,
                    List.of(new ProcessRow(0, null, null, null, null, "nvhpc", false, null, 0, 0, 0, 0, 0)));
            builder.write(Tables.SITES, sites);
            builder.write(Tables.FILES, files.values());
            builder.write(Tables.LOOKALIKES, lookalikes);
            builder.write(Tables.DIRECTIVES, directives);
            builder.publish(new Manifest("test", List.of(), null, Tables.names(), List.of(), Map.of()));
        }
        return Report.of(new Run(Dataset.open(folder)), List.of(new LinesAnalyzer()), Baseline.empty());
    }

    private List<String> findings() throws IOException {
        return report().findings().stream()
                .map(finding ->
                        Names.of(finding.severity()) + " " + finding.check().id() + ": " + finding.message())
                .toList();
    }

    private List<String> gaps(@Nullable Check check) throws IOException {
        return report().skipped().stream()
                .filter(gap -> gap.check() == check)
                .map(Skipped::describe)
                .toList();
    }

    @Test
    void aConventionIsNoFault() throws IOException {
        site(Status.RESOLVED, Reason.NEIGHBOURING_LINE, 10, "app.c", 11);

        assertThat(findings()).isEmpty();
        assertThat(report().skipped()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"grid.h, NVHPC 23.1", "other.c, none is needed"})
    void aWrongFileIsNvhpcsKnownFaultOnlyIfItIsAHeader(String reported, String fix) throws IOException {
        site(Status.WRONG, Reason.WRONG_FILE, 10, reported, 10);

        assertThat(findings())
                .containsExactly("warning wrong-location: the runtime puts this `wait` at " + reported + ":10");
        assertThat(report().findings().get(0).location().name()).isEqualTo("app.c:10");
        assertThat(report().findings().get(0).fix()).contains(fix);
    }

    @ParameterizedTest
    @CsvSource({
        "SHIFTED, 23, the runtime puts 2 directives 3 lines too far down",
        "COLLAPSED, 13, the runtime puts several directives on app.c:13"
    })
    void oneCauseIsOneFinding(Reason reason, int secondReported, String message) throws IOException {
        site(Status.WRONG, reason, 10, "app.c", 13);
        site(Status.WRONG, reason, 20, "app.c", secondReported);

        assertThat(findings()).containsExactly("warning wrong-location: " + message);
    }

    @Test
    void severalCandidatesAreANote() throws IOException {
        site(Status.UNKNOWN, Reason.AMBIGUOUS, null, null, null);

        assertThat(findings()).containsExactly("note wrong-location: this `wait` could be any of 2 directives");
    }

    @Test
    void aSiteWithoutADirectiveIsAGapWithItsPlace() throws IOException {
        site(Status.UNKNOWN, Reason.NO_FITTING_DIRECTIVE, 10, "app.c", 10);

        assertThat(findings()).isEmpty();
        assertThat(gaps(Check.WRONG_LOCATION))
                .singleElement()
                .asString()
                .contains("could not be matched", "(app.c:10)");
    }

    @ParameterizedTest
    @CsvSource({"wait, false, 1", "wait, true, 0", "wait(2), false, 0"})
    void equalWaitsOfWhichOneSeemsNotToHaveRunAreAGap(String text, boolean ran, int gaps) throws IOException {
        directives.add(new DirectiveRow("app.c", 5, 5, 5, "main", "wait", "wait", true));
        directives.add(new DirectiveRow("app.c", 9, 9, 9, "main", "wait", text, ran));

        assertThat(gaps(Check.WRONG_LOCATION)).hasSize(gaps).allMatch(gap -> gap.endsWith("(app.c:5 and app.c:9)"));
    }

    @Test
    void aLookalikeIsAWarningWithItsCorrection() throws IOException {
        lookalikes.add(new LookalikeRow("app.c", 7, "main", "`acc` is missing", "#pragma acc wait", null));

        assertThat(findings()).singleElement().asString().startsWith("warning ignored-directive");
        assertThat(report().findings().get(0).fix()).contains("#pragma acc wait");
    }

    @Test
    void anAcceptedLookalikeIsOnlyCounted() throws IOException {
        lookalikes.add(
                new LookalikeRow("app.c", 7, "main", "`acc` is missing", "#pragma acc wait", "ignored-directive"));

        assertThat(findings()).isEmpty();
        assertThat(report().acceptedInSource()).isEqualTo(1);
    }

    @Test
    void filesThatWereNotSearchedForLookalikesAreGaps() throws IOException {
        file("quiet.c", State.MISSING);
        assertThat(gaps(Check.IGNORED_DIRECTIVE)).singleElement().asString().endsWith("(quiet.c)");

        files.keySet().retainAll(List.of("app.c"));
        assertThat(gaps(Check.IGNORED_DIRECTIVE)).singleElement().asString().contains("that the trace names");
    }

    @ParameterizedTest
    @CsvSource({
        "tmpxft_000003e0_00000000-6_library.cudafe1.stub.c, 0",
        "/scratch/tmpxft_000003e0_00000000-3_library.fatbin.c, 0",
        "/usr/local/cuda/bin/crt/link.stub, 0",
        "/tmp/ccA1b2C3.c, 0",
        "/tmp/nvaccXy1zAbCdEfGh.gpu, 0",
        "/src/ccsolver.c, 1",
        "/tmp/solver.c, 1",
        "/src/mpi.stub.c, 1"
    })
    void aCompilersTemporaryFileIsNoGap(String name, int gaps) throws IOException {
        file(name, State.MISSING);

        assertThat(gaps(Check.IGNORED_DIRECTIVE)).hasSize(gaps);
    }

    @ParameterizedTest
    @CsvSource({
        "app.c, CHANGED, warning source-changed: app.c is not the source that was compiled",
        "app, CHANGED, warning source-changed: app is not the binary that was recorded",
        "app.c, NEWER, note source-changed: app.c is newer than the program",
        "quiet.c, NEWER, ''"
    })
    void aChangedFileIsNamedIfItMatters(String name, State state, String finding) throws IOException {
        file(name, state);

        assertThat(String.join("", findings())).isEqualTo(finding);
    }

    @ParameterizedTest
    @CsvSource({"MISSING, --source-root", "CHANGED, build and record again"})
    void withoutSourceNothingIsClean(State state, String remedy) throws IOException {
        file("app.c", state);

        assertThat(gaps(null)).singleElement().asString().contains(remedy);
    }
}
