package acct.cli;

import static org.assertj.core.api.Assertions.assertThat;

import acct.formats.dataset.Tables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Datasets that DuckDB has filtered and written with its default settings. Process 1 has a race, and 0 and 2 do not. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class RewrittenDatasetIT {
    private Workspace work;
    private int copies;

    @BeforeAll
    void recordThreeProcesses(@TempDir Path folder) throws IOException {
        work = new Workspace(folder);
        work.write("app.c", """
                static double a[64];
                int main(int argc, char **argv) {
                #pragma acc enter data create(a)
                #pragma acc update device(a) async(1)
                    if (argc == 1) {
                #pragma acc wait(1)
                    }
                #pragma acc update self(a)
                #pragma acc wait
                #pragma acc exit data delete(a)
                }
                """);
        work.build("app.c");
        work.acct("record", "--", "sh", "-c", "./app; ./app race; ./app").succeeded();
        work.acct("convert").succeeded();
    }

    /** Writes every table in reverse order, as one file unless it is partitioned. */
    private String rewrite(Map<String, String> queries, String options) throws IOException, SQLException {
        Path copy = Files.createDirectory(work.folder.resolve("copy" + ++copies));
        Files.copy(work.folder.resolve("raw.acct/_manifest.json"), copy.resolve("_manifest.json"));
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                Statement sql = duck.createStatement()) {
            for (String table : Tables.names()) {
                sql.execute("CREATE OR REPLACE VIEW t AS FROM '" + work.folder + "/raw.acct/" + table
                        + "/*.parquet' ORDER BY row_index DESC");
                boolean partitioned = !options.isEmpty() && table.equals("mappings");
                Path target = Files.createDirectory(copy.resolve(table)).resolve(partitioned ? "" : "run.parquet");
                sql.execute("COPY (" + queries.getOrDefault(table, "FROM t") + ") TO '" + target + "' (FORMAT parquet"
                        + (partitioned ? options : "") + ")");
            }
        }
        return String.valueOf(copy.getFileName());
    }

    @Test
    void anyOrderAndLayoutGivesTheSameFindings() throws Exception {
        String copy = rewrite(Map.of(), ", PARTITION_BY (process, action)");
        Workspace.Result refusal = work.acct("analyze", copy);
        work.acct("convert", copy, "-o", "same.acct").succeeded();

        assertThat(refusal.status()).isEqualTo(2);
        assertThat(refusal.err()).contains("another tool", "acct convert");
        assertThat(work.acct("dump", "same.acct").out())
                .isEqualTo(work.acct("dump", "raw.acct").out());
        assertThat(work.analyze("same.acct").brief())
                .isEqualTo(work.analyze("raw.acct").brief())
                .anyMatch(finding -> finding.startsWith("error queue-race"));
    }

    @ParameterizedTest
    @CsvSource({"processes, process = 1, 1", "events, process > 0, 1", "events, process <> 1, 3"})
    void wholeProcessesMayBeLeftOutButTheRestIsNotClean(String table, String filter, int status) throws Exception {
        String copy = rewrite(Map.of(table, "FROM t WHERE " + filter), "");
        work.acct("convert", copy, "-o", copy + ".acct").succeeded();
        Workspace.Result result = work.acct("analyze", copy + ".acct");

        assertThat(result.status()).isEqualTo(status);
        assertThat(result.err()).contains("of its 3 processes");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            waits  | FROM t WHERE false                | waits has 0 of the 2 rows of process 0
            events | FROM t WHERE seq < 3              | events has 3 of the 6 rows of process 0
            events | SELECT * EXCLUDE (queue) FROM t   | events lacks the column queue
            sites  | FROM t LIMIT 1                    | rows of the whole run
            waits  | FROM t UNION ALL FROM t           | holds rows twice
            events | FROM t WHERE false                | no process left
            waits  | SELECT * REPLACE (waiter AS seq) FROM t | Conversion Error
            """)
    void anyOtherLossIsRefused(String table, String query, String reason) throws Exception {
        Workspace.Result result = work.acct("convert", rewrite(Map.of(table, query), ""), "-o", "refused.acct");

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains(reason);
        assertThat(work.folder.resolve("refused.acct")).doesNotExist();
    }
}
