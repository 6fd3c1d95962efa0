package acct.formats.raw;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Compiles the programs of testdata/collector, each once. */
final class CompiledPrograms {
    static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
    static final Path SOURCES = ROOT.resolve("testdata/collector");
    static final Path TARGET = ROOT.resolve("formats/target");

    private static final Map<List<Object>, Path> BUILT = new HashMap<>();

    private CompiledPrograms() {}

    static Path compile(String source, Object... flags) {
        String compiler = source.endsWith(".f90") ? "gfortran" : source.endsWith(".cpp") ? "g++" : "gcc";
        return compileWith(compiler, source, flags);
    }

    static Path compileWith(String compiler, String source, Object... flags) {
        return BUILT.computeIfAbsent(List.of(source, List.of(flags)), key -> {
            Command.assumeInstalled(compiler);
            Path output = TARGET.resolve(source.replace('.', '-') + "-" + BUILT.size());
            List<String> common = List.of("-g", "-fopenacc", "-foffload=disable", "-pthread", "-Wl,--build-id");
            new Command(SOURCES, compiler, common, source, List.of(flags), "-o", output)
                    .run()
                    .succeeded();
            return output;
        });
    }

    static Path library(String source, Object... flags) {
        return compile(source, "-shared", "-fPIC", List.of(flags));
    }

    /** process.c with its steps. */
    static List<Object> steps(String steps) {
        return List.of(compile("process.c"), List.of(steps.split(" ", -1)));
    }

    /** The text of the source line that holds the instruction. */
    static String sourceAt(CodeAddress code, long adjustment) {
        String address = Long.toHexString(code.offset() + adjustment);
        String place = new Command(ROOT, "addr2line", "-e", code.binary().path(), address)
                .run()
                .out();
        String[] parts = place.substring(place.lastIndexOf('/') + 1).split("[: \n]", -1);
        return new Command(SOURCES, "sed", "-n", parts[1] + "p", parts[0])
                .run()
                .out()
                .strip();
    }

    static String callerOf(Shape shape) {
        return sourceAt(shape.caller, -1);
    }
}
