package acct.formats.imports.logs;

import static org.assertj.core.api.Assertions.assertThat;

import acct.formats.dataset.Dataset;
import acct.formats.dataset.DatasetBuilder;
import acct.formats.dataset.ProcessRow;
import acct.formats.dataset.Tables;
import acct.formats.imports.Import;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class JobLogTest {
    private static final Path LOGS = Path.of("../testdata/imports");
    private static final List<String> LABELS = List.of(
            "%d: ",
            "  %d: ",
            "[1,%d]<stderr>:",
            "[prterun-n1-77@1,%d]<stderr>: ",
            "[%d] ",
            "nid0012 %d: ",
            "2026-01-02T03:04:05.6Z %d: ",
            "9: %d: ");
    private static final List<String> NOISE =
            List.of("", "step 3 of 9: ", "\u001b[31m", "x".repeat(20_000), "größe\0 ");
    private static final List<String> LINE_ENDS = List.of("\n", "\r\n", "\r", " \n\n");

    /** Each process's rows as text. */
    private static Map<Integer, List<Object>> convert(String log) throws IOException {
        Path folder = Files.createTempDirectory("acct-test");
        try {
            Path file = Files.writeString(folder.resolve("job.out"), log);
            Dataset dataset = new Import(new NvhpcImporter(), List.of(file)).convert(folder.resolve("job.acct"), null);
            Map<Integer, List<Object>> byRank = new HashMap<>();
            for (ProcessRow process : dataset.all(Tables.PROCESSES)) {
                List<Object> rows = new ArrayList<>();
                dataset.all(Tables.EVENTS).stream()
                        .filter(row -> row.process() == process.process())
                        .forEach(row -> rows.add(Arrays.asList(row.kind(), row.file(), row.line(), row.queue())));
                dataset.all(Tables.TRANSFERS).stream()
                        .filter(row -> row.process() == process.process())
                        .forEach(row -> rows.add(Arrays.asList(row.seq(), row.bytes(), row.variable())));
                dataset.all(Tables.ERRORS).stream()
                        .filter(row -> row.process() == process.process())
                        .forEach(row -> rows.add(
                                Arrays.asList(row.message(), row.file(), row.line(), row.address(), row.device())));
                byRank.put(process.rank(), rows);
            }
            return byRank;
        } finally {
            DatasetBuilder.deleteTree(folder);
        }
    }

    private static List<String> lines() throws IOException {
        List<String> lines = new ArrayList<>(Files.readAllLines(LOGS.resolve("wave.log")));
        Files.readAllLines(LOGS.resolve("wrong_device.log")).stream()
                .filter(line -> line.startsWith("12: "))
                .forEach(line -> lines.add(line.substring(4)));
        return lines;
    }

    private static String any(List<String> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }

    @Property(tries = 12, seed = "6")
    void labelsNoiseAndMixedRanksChangeNothing(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        List<String> lines = lines();
        List<Object> clean = convert(String.join("\n", lines)).get(null);
        String label = any(LABELS, random);
        String end = any(LINE_ENDS, random);
        StringBuilder log = new StringBuilder(random.nextBoolean() ? "\uFEFF" : "");
        int[] done = new int[3];
        while (Arrays.stream(done).sum() < done.length * lines.size()) {
            int rank = random.nextInt(done.length);
            if (done[rank] < lines.size()) {
                log.append(label.formatted(rank))
                        .append(any(NOISE, random))
                        .append(lines.get(done[rank]++).replace(' ', random.nextInt(8) == 0 ? '\u00a0' : ' '))
                        .append(end);
            }
        }

        assertThat(clean).hasSize(10);
        assertThat(convert(log.toString())).isEqualTo(Map.of(0, clean, 1, clean, 2, clean));
    }

    @Property(tries = 12, seed = "7")
    void aLogThatIsCutAnywhereKeepsItsWholeCopies(@ForAll @IntRange(min = 450, max = 1800) int length)
            throws IOException {
        String log = String.join("\n", lines()).substring(0, length);

        assertThat(convert(log).get(null)).contains(Arrays.asList(0L, 800L, "u"));
    }

    @Property(tries = 20, seed = "8")
    void wrappingChangesNothing(@ForAll @IntRange(min = 50, max = 120) int width, @ForAll boolean byWords)
            throws IOException {
        String log = String.join("\n", lines());
        String wrapped = log.replaceAll(
                byWords ? "(?=.{" + (width + 1) + "})(.{1," + width + "}) " : "(.{" + width + "})(?=.)", "$1\n");

        assertThat(convert(wrapped)).as(wrapped).isEqualTo(convert(log));
    }

    @Test
    void aConstructThatNeverEndsLosesNothing() throws IOException {
        String place = " file=a.c function=f line=3 device=0 threadid=";
        String log = "Enter update construct" + place + "1\n" + ("launch CUDA kernel " + place + "2\n").repeat(70_000)
                + "upload CUDA data " + place + "1 variable=a bytes=8\n";

        assertThat(convert(log).get(null)).hasSize(70_002).contains(Arrays.asList(70_000L, 8L, "a"));
    }
}
