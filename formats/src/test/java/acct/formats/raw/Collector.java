package acct.formats.raw;

import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The builds of the collector that the tests run against. */
enum Collector {
    PLAIN,
    /** With AddressSanitizer and UndefinedBehaviorSanitizer, either of which ends the program at a fault. */
    SANITIZED;

    private static final Set<Collector> BUILT = EnumSet.noneOf(Collector.class);
    private static String sanitizerRuntime;

    Path folder() {
        Path folder = CompiledPrograms.TARGET.resolve("collector-" + name().toLowerCase(Locale.ROOT));
        if (!BUILT.contains(this)) {
            String sanitize = this == SANITIZED ? "SANITIZE=1" : "SANITIZE=";
            // A relative folder, since make cannot take one with spaces.
            Path sources = CompiledPrograms.ROOT.resolve("native-collector");
            new Command(sources, "make", "-j2", "BUILD=" + sources.relativize(folder), sanitize)
                    .run()
                    .succeeded();
            BUILT.add(this);
        }
        return folder;
    }

    Path library() {
        return folder().resolve("libacct.so");
    }

    Path launcher() {
        return folder().resolve("acct-record");
    }

    /** A command that may load this build. */
    Command command(Path directory, Object... words) {
        Command command = new Command(directory, words);
        if (this == SANITIZED) {
            command.preload(sanitizerRuntime()).env("ASAN_OPTIONS", "detect_leaks=0:handle_segv=0");
        }
        return command;
    }

    Command record(Path directory, Object... words) {
        return command(directory, launcher(), List.of(words));
    }

    Command preloaded(Path directory, Object... words) {
        return command(directory, words).preload(library());
    }

    private static Path sanitizerRuntime() {
        if (sanitizerRuntime == null) {
            sanitizerRuntime = new Command(CompiledPrograms.ROOT, "gcc", "-print-file-name=libasan.so")
                    .run()
                    .out();
        }
        return Path.of(sanitizerRuntime.strip());
    }
}
