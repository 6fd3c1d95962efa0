package acct.cli;

import java.io.IOException;
import java.nio.file.Path;

/** The run that the tests of SQL, the REPL and SARIF ask about: two queues race, and a third waits properly. */
final class SqlFixture {
    static final String PROGRAM = """
            static double a[1024], b[256];
            int main(void) {
            #pragma acc enter data create(a, b)
            #pragma acc update device(a) async(1)
            #pragma acc update self(a) async(2)
            #pragma acc wait(1) async(3)
            #pragma acc parallel present(b) async(3)
                b[0] = 1;
            #pragma acc wait
            #pragma acc update self(b)
            #pragma acc update self(b)
            #pragma acc exit data delete(a, b)
                return 0;
            }
            """;

    private SqlFixture() {}

    /** Leaves raw.bin and raw.acct. */
    static Workspace record(Path folder, String source) throws IOException {
        Workspace workspace = new Workspace(folder);
        workspace.write(source, PROGRAM);
        workspace.build(source);
        workspace.record().succeeded();
        workspace.acct("convert", "raw.bin").succeeded();
        return workspace;
    }

    /** Runs shell text in which `acct` is the packaged command. */
    static Workspace.Result shell(Workspace workspace, String text) throws IOException {
        return workspace.run("sh", "-ec", "PATH=\"$0:$PATH\"\n" + text, Workspace.HOME.toString());
    }
}
