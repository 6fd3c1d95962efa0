package acct.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiffIT {
    private static final String RACY = """
            static double a[1024], b[512];
            int main(int argc, char **argv) {
            #pragma acc enter data create(a, b)
              for (int step = 0; step < 4; step++) {
            #pragma acc update device(a) async(1)
                if (argc == 1) {
            #pragma acc update self(a)
                }
            #pragma acc wait(1)
              }
            #pragma acc exit data delete(a, b)
              return argv == 0;
            }
            """;
    private static final String FIXED = RACY.replace("self(a)", "self(a) wait(1)");

    private Workspace workspace;

    @BeforeEach
    void enter(@TempDir Path folder) {
        workspace = new Workspace(folder);
    }

    private void convert(String name, String source, String... arguments) throws IOException {
        workspace.write("app.c", source);
        workspace.build("app.c");
        workspace.record(arguments).succeeded();
        workspace.acct("convert", "raw.bin", "-o", name).succeeded();
    }

    private JsonObject diff(int status, String... arguments) throws IOException {
        Workspace.Result result =
                workspace.acct(Stream.concat(Stream.of("diff", "--waits", "--format", "json"), Stream.of(arguments))
                        .toArray(String[]::new));
        assertThat(result.status()).as(result.err()).isEqualTo(status);
        return JsonParser.parseString(result.out()).getAsJsonObject();
    }

    private static List<String> races(JsonObject diff) {
        return diff.getAsJsonArray("findings").asList().stream()
                .map(JsonElement::getAsJsonObject)
                .filter(change -> change.getAsJsonObject("finding")
                        .get("check")
                        .getAsString()
                        .equals("queue-race"))
                .map(change -> change.get("state").getAsString() + " "
                        + change.getAsJsonObject("finding")
                                .getAsJsonObject("location")
                                .get("line"))
                .toList();
    }

    /** Such as "edited 7 9": the state and the value on each side. */
    private static List<String> directives(JsonObject diff, String key) {
        return diff.getAsJsonArray("directives").asList().stream()
                .map(JsonElement::getAsJsonObject)
                .map(change -> change.get("state").getAsString() + " " + side(change.get("a"), key) + " "
                        + side(change.get("b"), key))
                .toList();
    }

    private static String side(JsonElement directive, String key) {
        return directive.isJsonNull()
                ? "-"
                : directive.getAsJsonObject().get(key).toString();
    }

    @Test
    void aFindingIsFixedOneWayAndNewTheOther() throws IOException {
        convert("racy", RACY);
        convert("fixed", "\n\n" + FIXED);

        JsonObject forwards = diff(0, "racy", "fixed");
        Workspace.Result backwards = workspace.acct("diff", "fixed", "racy");

        assertThat(races(forwards)).containsExactly("fixed 7");
        assertThat(directives(forwards, "line"))
                .containsExactlyInAnyOrder("same 3 5", "same 5 7", "edited 7 9", "same 9 11", "same 11 13");
        assertThat(backwards.status()).isEqualTo(1);
        assertThat(backwards.out())
                .contains(
                        "new\nerror[queue-race]",
                        "app.c:7 in main (was line 9)\n  - update self(a) wait(1)\n  + update self(a)\n")
                .endsWith("fails: 1 new or worse finding at or above error\n");
    }

    @Test
    void aFindingStaysTheSameThroughMovesRenamesAndEditsThatDoNotFixIt() throws IOException {
        convert("a", RACY);
        workspace.write("other/renamed.c", "\n\n\n" + RACY.replace("self(a)", "self(a[0:1000])"));
        workspace.build("other/renamed.c");
        workspace.record();

        assertThat(races(diff(0, "a", "raw.bin"))).containsExactly("same 10");
    }

    @Test
    void aFindingIsNotFixedByGoingOutOfSight() throws IOException {
        convert("a", RACY);
        convert("skipped", RACY, "skip");
        convert("accepted", RACY.replace("self(a)", "self(a) // acct: ignore queue-race"));

        workspace.build("app.c", "-g0");
        workspace.record();

        assertThat(races(diff(0, "a", "raw.bin")))
                .as("matched by function and order")
                .containsExactly("same null");
        assertThat(races(diff(0, "a", "skipped"))).containsExactly("unchecked 7");
        assertThat(races(diff(0, "a", "accepted"))).containsExactly("unchecked 7");
    }

    @Test
    void aRaceOfTheHostIsFollowedByItsStatementAndOnlyInExactBuilds() throws IOException {
        String source = """
                static double a[64];
                int main(void) {
                #pragma acc parallel loop copy(a) async(1)
                  for (int i = 0; i < 64; i++) a[i] = i;
                  a[5] = 1;
                #pragma acc wait
                }
                """;
        convert("plain", source);
        for (String name : List.of("a", "b")) {
            workspace.write("app.c", name.equals("a") ? source : "\n" + source.replace("async(1)", "async(2)"));
            workspace
                    .acct("cc", "gcc", "-O1", "-g", "-fopenacc", "-foffload=disable", "app.c", "-o", "app")
                    .succeeded();
            workspace.record();
            workspace.acct("convert", "raw.bin", "-o", name);
        }

        assertThat(races(diff(0, "a", "b"))).containsExactly("same 6");
        assertThat(races(diff(0, "a", "plain"))).containsExactly("unchecked 5");
    }

    @Test
    void equalDirectivesAreToldApartByTheirLoops() throws IOException {
        String kernel = "#pragma acc parallel loop\n  for (int i = 0; i < 8; i++)\n    a[i] = %s;\n";
        String program = "static double a[8];\nint main(void) {\n%s}\n";
        convert("a", program.formatted(kernel.formatted("i") + kernel.formatted("2 * i")));
        convert("b", program.formatted(kernel.formatted("3 * i") + kernel.formatted("i") + kernel.formatted("2 * i")));

        assertThat(directives(diff(0, "a", "b"), "line"))
                .containsExactlyInAnyOrder("added - 3", "same 3 6", "same 6 9");
    }

    @Test
    void limitsFailOnlyPastTheirPercentage() throws IOException {
        convert("a", FIXED);
        convert("b", FIXED.replace("step < 4", "step < 6"));

        assertThat(directives(diff(0, "a", "b", "--max-bytes-growth", "50"), "upload_bytes"))
                .contains("same 32768 49152");
        assertThat(diff(1, "a", "b", "--max-bytes-growth", "49.9")
                        .get("failures")
                        .toString())
                .contains("bytes copied", "+50%");
        assertThat(workspace.acct("diff", "a", "b", "--max-slowdown", "NaN").status())
                .isEqualTo(2);
    }

    @Test
    void aRunThatDiedCannotPassALimit() throws IOException {
        convert("a", FIXED);
        workspace.write(
                "app.c",
                FIXED.replace("return argv == 0;", "return raise(SIGKILL);")
                        .replace("static", "#include <signal.h>\nstatic"));
        workspace.build("app.c");
        workspace.record();

        Workspace.Result result = workspace.acct("diff", "a", "raw.bin", "--max-slowdown", "1000000");

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("B holds only part of its run");
    }

    @Test
    void theLastTwoRunsAreComparedThoughTheProgramWasRebuilt() throws IOException {
        workspace.check("app.c", RACY);
        assertThat(workspace.acct("diff").err()).contains("there is no earlier run");
        workspace.write("app.c", "\n" + FIXED);
        workspace.build("app.c");
        workspace.record();

        assertThat(races(diff(0))).containsExactly("fixed 7");
        assertThat(directives(diff(0, "raw.bin.old", "raw.bin"), "line")).contains("edited 7 8");
    }
}
