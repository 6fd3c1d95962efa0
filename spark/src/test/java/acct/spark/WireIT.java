package acct.spark;

import static org.assertj.core.api.Assertions.assertThat;

import acct.formats.Scheduler;
import acct.formats.dataset.Dataset;
import acct.formats.dataset.Table;
import acct.formats.dataset.Tables;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every task and result survives the journey. This needs no Spark, so it can try every stored run. */
class WireIT {
    private static final Locations LOCATIONS = new Locations(new Configuration());

    @TempDir
    Path folder;

    /** Shares nothing with its tasks but bytes. */
    private static final class Travelling implements Scheduler {
        @Override
        public <C, I, R> void forEachInOrder(
                C shared, Recipe<C> recipe, List<I> items, Task<C, I, R> task, Consumer<R> fold) throws IOException {
            C remote = travel(recipe).make();
            for (I item : items) {
                fold.accept(travel(travel(task).run(remote, travel(item))));
            }
        }

        private static <T> T travel(T value) throws IOException {
            return Wire.unpack(Wire.pack(value), LOCATIONS);
        }
    }

    private static String run(Scheduler scheduler, String... arguments) {
        StringWriter text = new StringWriter();
        int status = Main.run(scheduler, LOCATIONS, new PrintWriter(text), new PrintWriter(text), arguments);
        assertThat(status).as("%s", text).isBetween(0, 1);
        return text.toString();
    }

    private static String analyze(Scheduler scheduler, Path dataset) {
        return run(scheduler, "analyze", "--format", "json", "--expect", "cycles=1e9", dataset.toString());
    }

    private static List<Path> files(Path folder, String suffix) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            List<Path> found =
                    files.filter(file -> file.toString().endsWith(suffix)).toList();
            assertThat(found).isNotEmpty();
            return found;
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"gpu", "device", "errors/gpu"})
    void storedDatasetsGiveTheSameFindings(String name) throws Exception {
        new Shell(folder)
                .script("\"$JAVA_HOME/bin/jar\" xf \"$home/testdata/" + name + "/datasets.zip\"")
                .succeeded();

        for (Path dataset : files(folder, ".acct")) {
            assertThat(analyze(new Travelling(), dataset)).isEqualTo(analyze(Scheduler.LOCAL, dataset));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"gpu", "device", "errors/gpu", "counters"})
    void storedRecordingsGiveTheSameTables(String name) throws IOException {
        Path here = folder.resolve("here.acct");
        Path there = folder.resolve("there.acct");
        for (Path recording : files(Shell.HOME.resolve("testdata/" + name), ".bin")) {
            run(Scheduler.LOCAL, "convert", recording.toString(), "-o", here.toString());
            run(new Travelling(), "convert", recording.toString(), "-o", there.toString());

            for (Table<?> table : Tables.ALL) {
                assertThat(Dataset.open(there).all(table))
                        .as("%s of %s", table.name(), recording)
                        .isEqualTo(Dataset.open(here).all(table));
            }
            assertThat(analyze(new Travelling(), there)).isEqualTo(analyze(Scheduler.LOCAL, there));
        }
    }

    @Test
    void wrongCountsOfSeveralProcessesAreMerged() throws IOException {
        Path counts = Files.writeString(folder.resolve("perf.txt"), """
                Performance counter stats for 'app':
                1000.00 msec task-clock
                281,474,977,720,397  cycles
                1,000,000  instructions
                0  branches
                1.0 seconds time elapsed
                """.repeat(3));
        Path dataset = folder.resolve("perf.acct");
        run(Scheduler.LOCAL, "convert", counts.toString(), "-o", dataset.toString());

        assertThat(analyze(new Travelling(), dataset))
                .isEqualTo(analyze(Scheduler.LOCAL, dataset))
                .containsOnlyOnce("\"check\": \"counter-wrap\"")
                .contains("\"count\": 3");
    }

    private static int status(String... arguments) {
        PrintWriter unread = new PrintWriter(new StringWriter());
        return Main.run(new Travelling(), LOCATIONS, unread, unread, arguments);
    }

    @Test
    void anIncompleteJobDoesNotPassAndResultsReplaceOnlyResults() throws Exception {
        Files.writeString(Shell.HOME.resolve("cli/target/built"), "");
        new Shell(folder).script("""
                printf 'int main(void) {\\n#pragma acc wait\\n}\\n' > p.c
                gcc -g -fopenacc -foffload=disable p.c -o app
                PMI_RANK=0 PMI_SIZE=2 "$acct" record ./app
                """).succeeded();

        for (String format : List.of("text", "json", "sarif", "text")) {
            assertThat(status("--results", folder + "/out", "analyze", folder + "/raw.bin", "--format", format))
                    .isEqualTo(3);
        }
        assertThat(status("--results", folder + "/p.c", "analyze", folder + "/raw.bin"))
                .isEqualTo(2);
        assertThat(folder.resolve("p.c")).content().startsWith("int main");
    }

    @Test
    void aWorkerThatSeesOtherSourceRefuses() throws Exception {
        Path source = folder.resolve("job.c");
        Files.writeString(Shell.HOME.resolve("cli/target/built"), "");
        new Shell(folder).script("""
                cp "$home/testdata/ranks/job.c" .
                gcc -g -fopenacc -foffload=disable -I"$home/native-collector/include" job.c -o app
                "$home/testdata/ranks/record" "$acct" 2 -- ./app
                """).succeeded();
        Scheduler withoutSource = new Scheduler() {
            private int passes;

            @Override
            public <C, I, R> void forEachInOrder(
                    C shared, Recipe<C> recipe, List<I> items, Task<C, I, R> task, Consumer<R> fold)
                    throws IOException {
                if (passes++ > 0) {
                    Files.delete(source);
                }
                new Travelling().forEachInOrder(shared, recipe, items, task, fold);
            }
        };
        StringWriter text = new StringWriter();

        assertThat(Main.run(
                        withoutSource,
                        LOCATIONS,
                        new PrintWriter(text),
                        new PrintWriter(text),
                        "convert",
                        folder + "/raw.bin"))
                .isEqualTo(2);
        assertThat(text.toString()).contains("does not see the same binaries and source");
        assertThat(folder.toFile().list()).noneMatch(name -> name.contains("raw.acct"));
    }
}
