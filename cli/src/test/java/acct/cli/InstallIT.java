package acct.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An installation runs away from the checkout. */
class InstallIT {
    @Test
    void runsTheDemoThroughALinkFromAPrefixWithSpaces(@TempDir Path folder) throws IOException {
        Workspace workspace = new Workspace(folder);
        Path prefix = workspace.folder.resolve("my tools");
        workspace.run(Workspace.HOME.resolve("install").toString(), "my tools").succeeded();
        Path moved = Files.move(prefix, workspace.folder.resolve("moved tools"));
        String acct = Files.createSymbolicLink(folder.resolve("link"), moved.resolve("bin/acct"))
                .toString();

        Workspace.Result demo = workspace.run(acct, "demo").succeeded();

        assertThat(demo.out()).contains("error[queue-race]");
        assertThat(demo.err()).hasLineCount(1).startsWith("acct: wrote");
        workspace
                .run(acct, "cc", "gcc", "-g", "-fopenacc", "acct-demo/heat.c", "-o", "exact")
                .succeeded();
        assertThat(workspace.run(acct, "check", "./exact").out()).contains("error[queue-race]");
        assertThat(workspace
                        .run(acct, "sql", "raw.bin", "SELECT 6 * 7")
                        .succeeded()
                        .out())
                .contains("42");
        assertThat(moved.resolve("share/man/man1/acct-record.1")).content().contains("\\-\\-counters");
        assertThat(moved.resolve("share/bash-completion/completions/acct"))
                .content()
                .contains("--fail-on");
        assertThat(moved.resolve("include/acct.h")).exists();
    }

    @Test
    void leavesAFolderThatIsNotItsOwn(@TempDir Path folder) throws IOException {
        Workspace workspace = new Workspace(folder);
        Path other = workspace.write("prefix/lib/acct/accounts", "text");

        assertThat(workspace
                        .run(Workspace.HOME.resolve("install").toString(), "prefix")
                        .status())
                .isEqualTo(2);
        assertThat(other).exists();
    }
}
