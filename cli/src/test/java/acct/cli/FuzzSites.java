package acct.cli;

import acct.formats.place.Claim;
import acct.formats.place.DirectiveFilter;
import acct.formats.place.Placer;
import acct.formats.place.Source;
import acct.formats.place.SourceTree;
import acct.formats.symbols.CodePlace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;

/** Reads a source file, and places sites in it that are on, near and far from its directives. */
final class FuzzSites {
    private static final int SITES = 8;
    private static final List<Set<String>> HEADS = List.of(
            DirectiveFilter.COMPUTE,
            Set.of("wait"),
            Set.of("data", "host_data", "declare", "kernels"),
            Set.of("update", "enter data", "exit data"),
            Set.of());

    private FuzzSites() {}

    static String place(Path file) throws IOException {
        SourceTree tree = new SourceTree(null, List.of());
        Random random = new Random(Files.size(file));
        tree.add(file.toString(), random.nextInt(2));
        List<Claim> claims = new ArrayList<>();
        for (Source source : tree.sources()) {
            for (int i = 0; i < SITES; i++) {
                claims.add(claim(source, random));
            }
        }
        return Placer.place(tree, claims).size() + " "
                + tree.sources().stream()
                        .map(source -> source.file().directives())
                        .toList();
    }

    private static Claim claim(Source source, Random random) {
        int kind = random.nextInt(HEADS.size());
        DirectiveFilter fit =
                new DirectiveFilter(HEADS.get(kind), kind, random.nextInt(4) == 0, DirectiveFilter.Queues.UNKNOWN);
        CodePlace reported = random.nextBoolean() ? place(source, random) : CodePlace.UNKNOWN;
        CodePlace callee = random.nextInt(8) == 0 ? place(source, random) : CodePlace.UNKNOWN;
        Claim.DataCall data = kind == 3 ? new Claim.DataCall("call", random.nextBoolean(), false) : null;
        return new Claim("acc_wait", fit, reported, place(source, random), CodePlace.UNKNOWN, callee, data);
    }

    private static CodePlace place(Source source, Random random) {
        return new CodePlace(source.path(), random.nextInt(source.file().lines().size() + 3), "main");
    }
}
