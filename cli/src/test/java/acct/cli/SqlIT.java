package acct.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonParser;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqlIT {
    private static Workspace workspace;

    @BeforeAll
    static void record(@TempDir Path folder) throws IOException {
        workspace = SqlFixture.record(folder, "race.c");
    }

    private static String sql(String query, String format) throws IOException {
        Workspace.Result result =
                workspace.acct("sql", query, "--format", format).succeeded();
        return result.out();
    }

    @Test
    void showsATableWithUnits() throws IOException {
        assertThat(sql("SELECT variable, direction, copies, total_bytes FROM variable_transfers", "table"))
                .isEqualTo("""
                        variable  direction  copies  total_bytes
                        --------  ---------  ------  -----------
                        a         download        1        8 KiB
                        a         upload          1        8 KiB
                        b         download        2        4 KiB
                        (3 rows)
                        """);
    }

    @Test
    void viewsAnswerTheUsualQuestions() throws IOException {
        workspace.write("views.sql", """
                .format csv
                SELECT count(*) AS n, sum(total_ns) = (SELECT sum(duration_ns) FROM events) AS whole FROM directive_times;
                SELECT queue, kernels, copies, bytes FROM queue_activity;
                SELECT line, waiter, waiting_queue, awaited FROM wait_times ORDER BY line;
                SELECT number, severity, check_id, file, line, related[1].line AS other, seqs FROM findings LIMIT 1;
                """);
        assertThat(SqlFixture.shell(workspace, "acct repl < views.sql")
                        .succeeded()
                        .out())
                .isEqualTo("""
                        n,whole
                        9,true
                        queue,kernels,copies,bytes
                        ,0,2,4096
                        1,0,1,8192
                        2,0,1,8192
                        3,1,0,0
                        line,waiter,waiting_queue,awaited
                        6,"queue",3,"[1]"
                        9,"host",,
                        number,severity,check_id,file,line,other,seqs
                        1,"error","queue-race","%s/race.c",5,4,"[1,2]"
                        """.formatted(workspace.folder));
    }

    @Test
    void countersAreSummedByRegionButLevelsAreNot() throws IOException {
        String rows = """
                COPY (FROM counters UNION ALL BY NAME SELECT 'region' AS kind, 'solve' AS region, * FROM (VALUES
                    ('cycles', 10, false), ('cycles', 30, false), ('cycles', NULL, false),
                    ('busy', 50, true), ('busy', 70, true)) AS v(name, value, is_level)
                ) TO 'counted.parquet'""";
        workspace.acct("sql", rows).succeeded();
        Workspace.Result result = SqlFixture.shell(workspace, """
                cp -r raw.acct counted.acct
                mv counted.parquet counted.acct/counters/*.parquet
                acct sql counted.acct 'SELECT name, passes, counted, total, mean FROM region_counters' --format csv
                """);
        assertThat(result.succeeded().out().lines().skip(1))
                .containsExactly("\"busy\",2,2,,60.0", "\"cycles\",3,2,40,20.0");
    }

    @Test
    void aColumnThatAnOlderDatasetLacksIsNull() throws IOException {
        Workspace.Result result = SqlFixture.shell(workspace, """
                cp -r raw.acct older.acct
                acct sql "COPY (SELECT * EXCLUDE (variable) FROM transfers) TO 'older.parquet'" > /dev/null
                mv older.parquet older.acct/transfers/*.parquet
                acct sql older.acct --format csv "SELECT DISTINCT variable, typeof(variable) AS type FROM variable_transfers"
                """);
        assertThat(result.succeeded().out()).isEqualTo("variable,type\n,\"VARCHAR\"\n");
    }

    @Test
    void aPlainTableIsTheSameWithAndWithoutArrow() throws IOException {
        String query = """
                SELECT bool, int, bigint, hugeint, double, dec_4_1, dec38_10, varchar, int AS bytes, int AS address,
                    hugeint AS total_ns, hugeint AS other_address, int::HUGEINT AS start_ns, int::HUGEINT AS small_address,
                    %s AS last FROM test_all_types()""";

        assertThat(sql(query.formatted("'[1]'"), "table")).isEqualTo(sql(query.formatted("[1]"), "table"));
    }

    @Test
    void aPlainTableStartsNeitherArrowNorTheFlightRecorder() throws IOException {
        Workspace.Result result = SqlFixture.shell(workspace, "ACCT_JAVA_OPTIONS=-Xlog:class+load acct sql 'SELECT 1'");
        assertThat(result.succeeded().out())
                .contains("org.duckdb.DuckDBDriver")
                .doesNotContain("jdk.jfr.EventType", "ObjectMapper");
    }

    @Test
    void aRepeatedErrorIsListedOnce(@TempDir Path folder) throws IOException {
        Workspace failing = new Workspace(folder);
        failing.write("fail.c", """
                #include "acct.h"
                int main(void) {
                #pragma acc wait
                    for (volatile int i = 0; i < 3; i++) acct_error("solver", "diverged");
                    acct_error("io", "=no file");
                }
                """);
        failing.build("fail.c", "-I" + Workspace.HOME.resolve("native-collector/include"));
        failing.record().succeeded();
        String query = "SELECT name, message, parse_filename(file) AS file, processes FROM error_counts";
        assertThat(failing.acct("sql", query, "--format", "csv").succeeded().out())
                .isEqualTo("""
                name,message,file,processes
                "solver","diverged","fail.c",1
                "io","'=no file","fail.c",1
                """);
    }

    @Test
    void csvKeepsTextAsTextAndNumbersAsNumbers() throws IOException {
        String query =
                "SELECT -5 a, '-5' b, ' =cmd()' c, '@x' \"=d\", '' e, NULL f, e'a\\n\"b' g, -1.5e-9 h, sum(-2) i";
        assertThat(sql(query, "csv")).isEqualTo("""
                a,b,c,"'=d",e,f,g,h,i
                -5,"'-5","' =cmd()","'@x","",,"a
                ""b",-1.5E-9,-2
                """);
    }

    @Test
    void jsonKeepsEveryValue() throws IOException {
        String query = "SELECT 9007199254740993 a, '=x' a, 'inf'::DOUBLE b, [{k: NULL}] c, DATE '2020-02-03' d,"
                + " 'v'::ENUM('u', 'v') e, '{\"k\": 1}'::JSON f, 200::UTINYINT g";
        assertThat(sql(query, "json")).isEqualTo("""
                [
                {"a":9007199254740993,"a_1":"=x","b":"Infinity","c":[{"k":null}],"d":"2020-02-03","e":"v","f":{"k":1},"g":200}
                ]
                """);
    }

    @Test
    void aTableCannotSteerTheTerminal() throws IOException {
        assertThat(sql("SELECT chr(27) || '[2J' AS t", "table"))
                .contains("\\u001b[2J")
                .doesNotContain("\033");
    }

    @ParameterizedTest
    @ValueSource(strings = {"it's \"n=4\" [a]*?$x.acct", "back\\slash[a].acct"})
    void aFindingsRowsLineWorksWhenPasted(String name) throws IOException {
        workspace.run("cp", "-r", "raw.acct", name).succeeded();
        // A pattern that was not escaped would match this one too.
        workspace.run("cp", "-r", "raw.acct", "it's \"n=4\" a--$x.acct");
        String line = workspace
                .acct("analyze", name)
                .out()
                .lines()
                .filter(text -> text.startsWith("  rows  "))
                .findFirst()
                .orElseThrow();
        String json = SqlFixture.shell(workspace, line.substring(8) + " --format json")
                .succeeded()
                .out();
        assertThat(JsonParser.parseString(json).getAsJsonArray().asList())
                .map(row -> Findings.text(row.getAsJsonObject(), "line"))
                .containsExactly("4", "5");
    }

    @Test
    void anEndlessResultStreamsAndEndsWithItsReader() throws IOException {
        Workspace.Result result =
                SqlFixture.shell(workspace, "acct sql 'FROM range(1000000000000)' --format csv | head -3");
        assertThat(result.out() + result.err()).isEqualTo("range\n0\n1\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"table", "csv", "json", "arrow"})
    void anErrorWhileAQueryRunsIsShown(String format) throws IOException {
        Workspace.Result early = workspace.acct("sql", "--format", format, "SELECT sum(kind::INT) FROM events");

        assertThat(early.status()).isEqualTo(2);
        assertThat(early.err()).contains("Could not convert string");
    }

    @Test
    void failuresNameTheirCause() throws IOException {
        Workspace.Result mistake = workspace.acct("sql", "SELECT seq,\n  kynd FROM events");
        assertThat(mistake.status()).isEqualTo(2);
        assertThat(mistake.err()).contains("\"kind\"", "LINE 2:   kynd FROM events\n          ^");

        Workspace.Result late = workspace.acct(
                "sql", "--format", "arrow", "SELECT if(i < 4000000, 1, error('late')) FROM range(5000000) t(i)");
        assertThat(late.status() + late.err()).isEqualTo("2acct: Invalid Input Error: late\n");

        Workspace.Result full = SqlFixture.shell(workspace, "acct sql 'FROM events' > /dev/full");
        assertThat(full.status() + full.err()).isEqualTo("2acct: No space left on device\n");

        Workspace.Result damaged = SqlFixture.shell(
                workspace,
                "cp -r raw.acct bad.acct; echo x > bad.acct/waits/process-00000.parquet; acct sql bad.acct 'FROM waits'");
        assertThat(damaged.status()).isEqualTo(2);
        assertThat(damaged.err()).contains("waits/process-00000.parquet", "convert it again");
    }

    @Test
    void neverConnects() throws IOException {
        try (ServerSocket server = new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
            String url = "http://127.0.0.1:" + server.getLocalPort();
            for (String query : List.of("INSTALL httpfs FROM '" + url + "'", "FROM '" + url + "/x.parquet'")) {
                assertThat(workspace.acct("sql", query).err()).contains("disabled by configuration");
            }
            server.setSoTimeout(1);
            assertThatThrownBy(server::accept).isInstanceOf(SocketTimeoutException.class);
        }
    }

    @Test
    void needsNoTemporaryFolder() throws IOException {
        Workspace.Result result = SqlFixture.shell(
                workspace,
                "ACCT_JAVA_OPTIONS=-Djava.io.tmpdir=absent acct sql 'SELECT count(*) n FROM events' --format csv");
        assertThat(result.out() + result.err()).isEqualTo("n\n9\n");
    }
}
