package acct.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What later releases of GCC send, played with the installed one. */
class LaterGccIT {
    private final Workspace workspace;

    LaterGccIT(@TempDir Path folder) {
        workspace = new Workspace(folder);
    }

    /** The collector takes the library that has GCC's entry points for libgomp. */
    private void recordWithLaterLibgomp(String program) throws IOException {
        workspace.write("later.c", """
                #include <string.h>
                void GOACC_parallel_keyed(void) {}
                void GOACC_update(void) {}
                void *acc_malloc(size_t size) { static char pool[999], *next = pool; return (next += size) - size; }
                void acc_memcpy_device(void *to, void *from, size_t size) { memcpy(to, from, size); }
                int acc_get_device_type(void) { return 2; }
                int acc_get_device_num(void) { return 0; }
                """);
        workspace.run("gcc", "-shared", "-fPIC", "later.c", "-o", "liblater.so").succeeded();
        workspace.write("p.c", program);
        workspace.build("p.c", "-O0", "-L.", "-llater", "-Wl,-rpath," + workspace.folder);
        workspace.record().succeeded();
        workspace.acct("convert").succeeded();
    }

    @Test
    void aCopyWithinTheDeviceHasBothItsEnds() throws Exception {
        recordWithLaterLibgomp("""
                void *acc_malloc(long), acc_memcpy_device(void *, void *, long);
                int main(void) {
                    char *a = acc_malloc(100), *b = acc_malloc(100), other[8];
                    acc_memcpy_device(b + 8, a + 16, 24);
                    acc_memcpy_device(other, b, 8);
                }
                """);

        assertThat(workspace.query("SELECT seq, action, mapping, mapping_offset, bytes FROM {mappings} WHERE seq > 1"))
                .containsExactly("2 copy_from 0 16 24", "2 copy_to 1 8 24", "3 copy_from 1 0 8");
        assertThat(workspace.query("SELECT problem, s.line FROM {health} JOIN {sites} s USING (site)"))
                .containsExactly("hidden_data 5");
    }

    @Test
    void anUnknownMapKindIsAListedGap() throws Exception {
        recordWithLaterLibgomp("""
                void GOACC_update(int, long, void **, long *, short *, int, int);
                int main(void) {
                    double a[9];
                    GOACC_update(-1, 1, (void *[]){a}, (long[]){sizeof a}, (short[]){129}, -2, 0);
                    GOACC_update(-1, 1, (void *[]){a}, (long[]){sizeof a}, (short[]){99}, -2, 0);
                }
                """);

        assertThat(workspace.query("SELECT problem, debug_line FROM {health} JOIN {sites} USING (site)"))
                .containsExactly("unknown_clause 5");
        assertThat(workspace.analyze("--waits").skipped("waits")).anyMatch(gap -> gap.contains("kind of data clause"));
    }
}
