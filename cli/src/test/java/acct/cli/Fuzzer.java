package acct.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;

/** Jazzer's entry; testdata/fuzz/run starts it. */
public final class Fuzzer {
    private static FuzzTarget target;
    private static FuzzFolder folder;

    private Fuzzer() {}

    /** The arguments are the target's name, a scratch folder, and testdata/. */
    public static void fuzzerInitialize(String[] arguments) throws IOException {
        target = FuzzTarget.valueOf(arguments[0].toUpperCase(Locale.ROOT));
        folder = new FuzzFolder(Path.of(arguments[1]), Path.of(arguments[2]));
    }

    public static void fuzzerTestOneInput(byte[] input) throws Exception {
        target.outcome(folder, input);
    }
}
