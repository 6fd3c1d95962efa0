package acct.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import acct.cli.repl.ReplAction;
import acct.cli.sql.Catalog;
import acct.cli.sql.Sql;
import acct.formats.dataset.Table;
import acct.formats.dataset.Tables;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the examples in the manual's pages on SQL, as they are printed. */
class RecipesIT {
    private static Workspace workspace;

    @BeforeAll
    static void record(@TempDir Path folder) throws IOException {
        workspace = SqlFixture.record(folder, "race.c");
    }

    /** The shell example under a heading. */
    private static String run(String page, String heading) throws IOException {
        Matcher example = Pattern.compile("(?s)# " + heading + "\n.*?```sh\n(.*?)```")
                .matcher(Files.readString(Workspace.HOME.resolve("docs").resolve(page)));
        assertThat(example.find()).as(heading).isTrue();
        return SqlFixture.shell(workspace, example.group(1)).succeeded().out().replaceAll(" +", " ");
    }

    private static void assumePandas() throws IOException {
        workspace.assumeInstalled("python3");
        assumeTrue(
                workspace.run("python3", "-c", "import pandas, pyarrow.parquet").status() == 0,
                "python3 lacks pandas or pyarrow");
    }

    @Test
    void plainDuckDb() throws IOException {
        workspace.assumeInstalled("duckdb");
        assertThat(run("recipes.md", "Plain DuckDB"))
                .isEqualTo(
                        "line,direction,bytes\n4,upload,8192\n5,download,8192\n10,download,2048\n11,download,2048\n");
    }

    @Test
    void pandas() throws IOException {
        assumePandas();
        assertThat(run("recipes.md", "pandas")).contains("4 upload 8192", "11 download 2048");
    }

    @Test
    void arrowStream() throws IOException {
        assumePandas();
        assertThat(run("recipes.md", "A query's result in pandas")).contains("error queue-race 5");
    }

    @Test
    void arrowFilesEqualTheDataset() throws IOException {
        assumePandas();
        assertThat(run("recipes.md", "Arrow files")).isEqualTo("9 events\n");
        for (Table<?> table : Tables.ALL) {
            assertThat(workspace.folder.resolve("raw.arrow/" + table.name() + ".arrow"))
                    .isRegularFile();
        }
        workspace
                .run(
                        "python3",
                        "-c",
                        "import sys, pyarrow.ipc as i, pyarrow.parquet as p\nfor t in sys.argv[1].split():\n"
                                + " assert i.open_file(f'raw.arrow/{t}.arrow').read_all().to_pylist() == p.read_table(f'raw.acct/{t}').drop_columns('row_index').to_pylist(), t",
                        String.join(" ", Tables.names()))
                .succeeded();
    }

    @Test
    void firstQueries() throws IOException {
        assertThat(run("sql.md", "SQL")).contains("queue-race", "8 KiB");
    }

    @Test
    void theManualListsEveryViewWithItsColumnsAndEveryCommand() throws IOException {
        String manual = Files.readString(Workspace.HOME.resolve("docs/sql.md"));
        String views =
                Catalog.views().stream().map(view -> Sql.literal(view.name())).collect(Collectors.joining(", "));
        String query =
                "SELECT '| `' || table_name || '` | `' || string_agg(column_name, ', ' ORDER BY column_index) || '` |'"
                        + " AS row FROM duckdb_columns() WHERE table_name IN (" + views + ") GROUP BY table_name";
        assertThat(JsonParser.parseString(
                                workspace.acct("sql", query, "--format", "json").out())
                        .getAsJsonArray()
                        .asList())
                .hasSameSizeAs(Catalog.views())
                .allSatisfy(view -> assertThat(manual).contains(Findings.text(view.getAsJsonObject(), "row")));
        assertThat(Workspace.HOME.resolve("docs/repl.md"))
                .content()
                .contains(Arrays.stream(ReplAction.values())
                        .map(action -> "| `" + action.word())
                        .toList());
    }
}
