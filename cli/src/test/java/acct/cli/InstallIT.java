package acct.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The commands of docs/install.md, and what they install, away from the checkout. */
class InstallIT {
    private static Workspace home;
    /** The archive, unpacked, moved to a path with spaces, and read-only to its user. */
    private static Path prefix;

    @BeforeAll
    static void install(@TempDir Path folder) throws IOException {
        home = new Workspace(folder);
        home.write("app.c", SqlFixture.PROGRAM);
        home.build("app.c");
        home.run("sh", "-c", "rm -f \"$0\"/target/acct-*-linux-*.tar.gz", Workspace.HOME.toString());
        ManualPage.read("docs/install.md").without(List.of("git clone ")).run(home);

        prefix = Files.move(home.folder.resolve("tools"), home.folder.resolve("shared tools"));
        Files.createSymbolicLink(home.folder.resolve("link"), prefix.resolve("bin/acct"));
        Files.setPosixFilePermissions(home.folder, PosixFilePermissions.fromString("rwxr-xr-x"));
        home.run("chmod", "-R", "a-w", prefix.toString()).succeeded();
    }

    @Test
    void hasEveryPart() throws IOException {
        for (Path installed : List.of(prefix, home.folder.resolve(".local"))) {
            assertThat(installed.resolve("share/man/man1/acct-record.1"))
                    .content()
                    .contains("\\-\\-counters");
            assertThat(installed.resolve("share/doc/acct/docs/slurm.md")).exists();
            assertThat(installed.resolve("include/acct.h")).exists();
            assertThat(installed.resolve("include/acct.f90")).exists();
        }
        String complete = ". \"$0\"; COMP_WORDS=(acct analyze --fai) COMP_CWORD=2 COMP_LINE='acct analyze --fai';"
                + " _complete_acct; echo \"${COMPREPLY[@]}\"";
        assertThat(home.run("bash", "-c", complete, prefix + "/share/bash-completion/completions/acct")
                        .out())
                .isEqualTo("--fail-on\n");
    }

    @Test
    void theCollectorAloneRecords() throws IOException {
        assertThat(home.folder.resolve("collector/lib/acct/acct.jar")).doesNotExist();
        for (String recording : List.of("raw.bin.old", "raw.bin")) {
            assertThat(home.acct("analyze", recording).out()).contains("error[queue-race]");
        }
    }

    /** This Java, and each later one that is installed beside it. */
    static Stream<Path> javas() throws IOException {
        Path own = Path.of(System.getProperty("java.home"));
        List<Path> javas = new ArrayList<>(List.of(own));
        try (DirectoryStream<Path> siblings = Files.newDirectoryStream(own.getParent())) {
            for (Path other : siblings) {
                Path release = other.resolve("release");
                Matcher version = Pattern.compile("JAVA_VERSION=\"(\\d+)")
                        .matcher(Files.isRegularFile(release) ? Files.readString(release) : "");
                if (version.find()
                        && Integer.parseInt(version.group(1))
                                > Runtime.version().feature()) {
                    javas.add(other.toRealPath());
                }
            }
        }
        return javas.stream().distinct();
    }

    /** Root can write anywhere, so it hands over to nobody. */
    private static Workspace.Result asUser(Workspace workspace, String script) throws IOException {
        String start =
                "chmod 777 .; [ $(id -u) != 0 ] || set -- setpriv --reuid=65534 --regid=65534 --clear-groups \"$@\"; \"$@\"";
        return workspace
                .run(
                        "sh",
                        "-c",
                        start,
                        "sh",
                        "sh",
                        "-ec",
                        script,
                        home.folder.resolve("link").toString())
                .succeeded();
    }

    @ParameterizedTest
    @MethodSource("javas")
    void aReadOnlyPrefixRunsWithoutWarningsAndStartsFromTheUsersCache(Path java, @TempDir Path folder)
            throws IOException {
        Workspace user = new Workspace(folder).env("JAVA_HOME", java.toString()).env("XDG_CACHE_HOME", "");

        Workspace.Result result = asUser(user.env("HOME", user.folder.toString()), """
                "$0" demo
                "$0" cc gcc acct-demo/heat.c -o exact
                "$0" check ./exact || [ $? = 1 ]
                "$0" sql 'SELECT 6000 * 7 AS answer' --format csv
                echo .tables | "$0" repl
                "$0" report
                "$0" export --format perfetto -o run.pftrace
                "$0" export --format arrow -o run.arrow
                ACCT_JAVA_OPTIONS=-Xlog:class+load "$0" sql 'SELECT 1' | grep 'java.sql.Driver '
                """);

        assertThat(result.out())
                .contains(
                        "error[queue-race]", "42000", "directive_times", "java.sql.Driver source: shared objects file");
        assertThat(result.err().lines()).allMatch(line -> line.matches("acct: (wrote|converting).*"));
        assertThat(user.folder.resolve(".cache/acct")).isDirectoryContaining("glob:**.jsa");
        assertThat(prefix.resolve("lib/acct/archives")).doesNotExist();
    }

    @Test
    void runsWithNoCacheEither(@TempDir Path folder) throws IOException {
        Workspace user = new Workspace(folder).env("XDG_CACHE_HOME", prefix.toString());

        Workspace.Result doctor = asUser(user, "\"$0\" doctor");

        assertThat(doctor.out()).contains("XDG_CACHE_HOME", "ok  collector");
        assertThat(doctor.err()).isEmpty();
    }

    @Test
    void refusesAPrefixThatItWouldHarmOrCouldNotRunFrom(@TempDir Path folder) throws IOException {
        Workspace workspace = new Workspace(folder);
        Path other = workspace.write("prefix/lib/acct/accounts", "text");

        for (String bad : List.of("prefix", "a:b")) {
            assertThat(workspace
                            .run(Workspace.HOME.resolve("install").toString(), bad)
                            .status())
                    .isEqualTo(2);
        }
        assertThat(other).exists();
    }
}
