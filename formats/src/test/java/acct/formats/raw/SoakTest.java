package acct.formats.raw;

import static acct.formats.raw.CompiledPrograms.compile;
import static acct.formats.raw.CompiledPrograms.library;
import static org.assertj.core.api.Assertions.assertThat;

import acct.formats.InputException;
import acct.formats.raw.Command.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs soak.c and accounts for every call. Fifteen rounds try each ending with each storage, in alternate buffer modes. For a
 * longer soak, give {@code -Dacct.soak.rounds=3000}, and {@code -Dacct.soak.first} for other seeds.
 */
class SoakTest {
    /** As in soak.c. */
    enum Ending {
        RETURN,
        KILL,
        EXIT,
        EXIT_IN_HANDLER,
        QUICK_EXIT_IN_HANDLER
    }

    enum Storage {
        AMPLE,
        FULL_DISK,
        SIZE_LIMIT
    }

    record Round(int seed, Ending ending, Storage storage, boolean spooled) {}

    /** The mount ends with its namespace, so the files are copied out. */
    private static final String ON_SMALL_DISK =
            "mount -t tmpfs -o size=$0 none small && cd small && \"$@\" && cp -r . ../files";

    @TempDir
    Path folder;

    static Stream<Round> rounds() {
        int first = Integer.getInteger("acct.soak.first", 0);
        return IntStream.range(first, first + Integer.getInteger("acct.soak.rounds", 15))
                .mapToObj(
                        seed -> new Round(seed, Ending.values()[seed % 5], Storage.values()[seed % 3], seed % 2 == 1));
    }

    @ParameterizedTest
    @MethodSource("rounds")
    void everyCallIsRecordedOrReportedLost(Round round) throws IOException {
        Result result = run(round).succeeded();
        assertThat(result.out()).as("%s", round).isEmpty();

        SoakTally tally = SoakTally.read(folder.resolve("tally"));
        Set<Long> unrecorded = new HashSet<>(tally.processesThatCalled());
        assertThat(unrecorded).isNotEmpty();
        for (Recording recording : recordings()) {
            tally.assertAccountedFor(recording);
            unrecorded.remove(recording.header().pid());
        }
        assertThat(result.err().lines())
                .allMatch(line -> round.storage != Storage.AMPLE && line.endsWith("the program goes on"))
                .filteredOn(line -> line.contains("cannot record"))
                .hasSizeGreaterThanOrEqualTo(unrecorded.size());
    }

    private Command.Result run(Round round) throws IOException {
        SplittableRandom random = new SplittableRandom(round.seed);
        boolean signals = round.ending.compareTo(Ending.EXIT) > 0 || random.nextInt(4) > 0;
        int room = 30_000 + random.nextInt(3_000_000);
        // Each thread's place in a spool file starts at a multiple of 1 MiB.
        int sizeLimit = round.storage != Storage.SIZE_LIMIT ? 0 : round.spooled ? 20 * room : room;
        List<Object> soak = List.of(
                Collector.PLAIN.launcher(),
                compile("soak.c", "-O2"),
                folder.resolve("tally"),
                round.seed,
                round.ending.ordinal(),
                signals ? 1 : 0,
                random.nextInt(4) > 0 ? 1 : 0,
                sizeLimit);
        Path files = Files.createDirectory(folder.resolve("files"));
        Path small = Files.createDirectory(folder.resolve("small"));
        Command command = new Command(files, soak);
        Path spool = files;
        if (round.storage == Storage.FULL_DISK && canMount()) {
            command = new Command(folder, "unshare", "-rm", "sh", "-c", ON_SMALL_DISK, room, soak);
            spool = random.nextBoolean() ? small : files;
        } else if (round.storage == Storage.FULL_DISK) {
            command.preload(library("full_disk.c"));
        }
        return (round.spooled ? command.env("ACCT_SPOOL", spool) : command).run();
    }

    /** Where it cannot, a preloaded library plays the full disk. */
    private boolean canMount() {
        return new Command(folder, "sh", "-c", "unshare -rm mount -t tmpfs none small")
                        .run()
                        .status()
                == 0;
    }

    private List<Recording> recordings() throws IOException {
        List<Recording> recordings = new ArrayList<>();
        try (Stream<Path> files = Files.list(folder.resolve("files"))) {
            for (Path file :
                    files.filter(file -> file.toString().endsWith(".bin")).toList()) {
                try {
                    recordings.add(Recording.of(file));
                } catch (InputException e) {
                    assertThat(e.getMessage()).containsAnyOf("is empty", "cut off inside its header");
                }
            }
        }
        return recordings;
    }
}
