package acct.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The conversion's shortcuts for loops change no row. */
class RepeatedCallsIT {
    /** Most steps repeat the one before; now and then the data, the queue or the section changes. */
    private static final String LOOP = """
            #include <openacc.h>
            #include <stdlib.h>
            static double a[99], b[99];
            int main(void) {
                int queue = 1, first = 0, mapped = 0;
            #pragma acc enter data copyin(a)
                for (int step = 0; step < 3000; step++) {
                    if (rand() % 20 == 0) queue = rand() % 4 - 2;
                    if (rand() % 20 == 0) first = rand() % 3;
                    if (rand() % 20 == 0) (mapped = !mapped) ? (void)acc_copyin(b, sizeof b) : acc_delete(b, sizeof b);
            #pragma acc parallel loop present(a) copy(b) async(queue) if(step % 50)
                    for (int i = 0; i < 99; i++) b[i] = a[i];
            #pragma acc update self(a[first:9]) wait(1) async(queue)
            #pragma acc update device(b) if_present
            #pragma acc wait(queue) async(2)
                    acc_update_self(a + first, 16);
                    acc_wait(queue);
                }
            }
            """;

    private static final String SITES = "p.c:6 main a\np.c:11 main a b\np.c:13 main a\np.c:14 main b\np.c:15 main\n";

    private final Workspace workspace;

    RepeatedCallsIT(@TempDir Path folder) {
        workspace = new Workspace(folder);
    }

    private List<String> rows(boolean off) throws Exception {
        workspace
                .env("ACCT_JAVA_OPTIONS", "-Dacct.noShortcuts=" + off)
                .acct("convert")
                .succeeded();
        List<String> rows = new ArrayList<>();
        for (String table : List.of("events", "transfers", "mappings", "waits")) {
            rows.addAll(workspace.query("FROM {" + table + "}"));
        }
        return rows;
    }

    private void record(String runtime) throws IOException {
        workspace.write("p.c", LOOP);
        if (runtime.equals("gcc")) {
            workspace.build("p.c");
            workspace.record().succeeded();
        } else {
            new StandIn(workspace, runtime).record("p.c", SITES);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"gcc", "nvhpc"})
    void theRowsAreTheSameWithout(String runtime) throws Exception {
        record(runtime);

        assertThat(rows(false)).hasSizeGreaterThan(30_000).isEqualTo(rows(true));
    }
}
