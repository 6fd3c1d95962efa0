package acct.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The real libgomp with a stand-in for its GPU plugin, which offers two devices. */
class SeveralDevicesIT {
    @Test
    void keepsTheDevicesApart(@TempDir Path folder) throws Exception {
        Workspace workspace =
                new Workspace(folder).env("ACC_DEVICE_TYPE", "nvidia").env("LD_LIBRARY_PATH", folder.toString());
        workspace
                .run("gcc", "-shared", "-fPIC", workspace.copy("devices/plugin.c"), "-o", "libgomp-plugin-nvptx.so.1")
                .succeeded();
        workspace.build(workspace.copy("devices/two_devices.c"), "-pthread");
        Workspace.Result run = workspace.record();
        assumeTrue(!run.err().contains("version mismatch"), "the stand-in plugin is for libgomp 12");
        run.succeeded();

        Findings findings = workspace.analyze("--waits");

        assertThat(findings.brief())
                .isEqualTo(MarkedProgramsIT.expected(Files.readAllLines(folder.resolve("two_devices.c"))));
        assertThat(Findings.text(findings.only("queue-race"), "fix")).contains("while device 0 is current");
        assertThat(workspace.query(
                        "SELECT DISTINCT thread, device_type, device FROM {events} WHERE kind = 'update' ORDER BY ALL"))
                .containsExactly("0 host 0", "0 nvidia 0", "0 nvidia 1", "1 nvidia 1");
        assertThat(workspace.query("SELECT count(*), bool_or(modelled) FROM {transfers}"))
                .containsExactly("8 false");
    }
}
