package acct.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A collector that is built with SHORTCUTS=0 records the same as the usual one. */
class ShortcutsIT {
    private static final Path WITH = Workspace.HOME.resolve("native-collector/build");
    private static final Path WITHOUT = Workspace.HOME.resolve("cli/target/collector-without-shortcuts");
    private static final String EVENTS = "SELECT kind, line, queue, count(*), sum(seq) FROM {events} GROUP BY ALL";

    @TempDir
    Path folder;

    @BeforeAll
    static void buildBoth(@TempDir Path scratch) throws IOException {
        Workspace workspace = new Workspace(scratch);
        Path sources = WITH.getParent();
        workspace.acct("--version").succeeded();
        workspace
                .run("make", "-j2", "-C", sources.toString(), "SHORTCUTS=0", "BUILD=" + sources.relativize(WITHOUT))
                .succeeded();
    }

    private static List<String> record(Workspace workspace, Path collector, String argument, String... queries)
            throws IOException, SQLException {
        workspace.run(collector.resolve("acct-record").toString(), "--", "./app", argument);
        workspace.acct("convert", "raw.bin").succeeded();
        List<String> rows = new ArrayList<>();
        for (String query : queries) {
            rows.addAll(assertThat(workspace.query(query + " ORDER BY ALL"))
                    .as(query)
                    .isNotEmpty()
                    .actual());
        }
        return rows;
    }

    private static List<String> recordExactly(Workspace workspace, Path collector) throws IOException, SQLException {
        String source = Workspace.TESTDATA.resolve("exact/shortcuts.c").toString();
        workspace
                .run(collector.resolve("exact/acct-cc").toString(), "gcc", "-O1", "-no-pie", source, "-o", "app")
                .succeeded();
        String bytes = """
                WITH blocks AS (
                    SELECT footprint, bytes, address + stride * unnest(range(blocks)) AS start FROM {footprints}),
                bytes AS (SELECT footprint, start + unnest(range(bytes)) AS byte FROM blocks)
                SELECT seq, actor, mode, line, mapping, count(*), sum(hash(byte - address + mapping_offset))
                FROM {accesses} JOIN {access_sites} USING (access_site) JOIN bytes USING (footprint)
                WHERE byte BETWEEN address AND address + bytes - 1 GROUP BY ALL""";
        String transfers =
                "SELECT direction, sum(hash(seq, mapping, mapping_offset, bytes)) FROM {transfers} GROUP BY 1";
        return record(workspace, collector, "", EVENTS, transfers, bytes);
    }

    @Test
    void callsAndTheBytesThatEachLineTouches() throws IOException, SQLException {
        Workspace workspace = new Workspace(folder);

        assertThat(recordExactly(workspace, WITH)).isEqualTo(recordExactly(workspace, WITHOUT));
    }

    @Test
    void theCallersOfCallbacks() throws IOException, SQLException {
        Workspace workspace = new Workspace(folder);
        new StandIn(workspace, "nvhpc").build(workspace.copy("scenarios/pipeline.c"), "", "-fno-inline");

        assertThat(record(workspace, WITH, "", EVENTS)).isEqualTo(record(workspace, WITHOUT, "", EVENTS));
    }

    @Test
    void theCallersOfCudaCalls() throws IOException, SQLException {
        Workspace workspace = ErrorCuptiIT.build(folder);
        String calls = "SELECT action, line, count(*) FROM {cuda_calls} GROUP BY ALL";

        assertThat(record(workspace, WITH, "unchecked", calls))
                .isEqualTo(record(workspace, WITHOUT, "unchecked", calls));
    }
}
