package acct.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The shell commands that a page of the manual shows. */
record ManualPage(String name, List<String> commands) {
    /** A fenced block, an indented one, or a line of prose. */
    private static final Pattern BLOCK = Pattern.compile("(?m)^```(\\w*)\n((?s:.*?))^```|(?<=\n\n)((?: {4}.*\n)+)");

    /** Indented blocks also hold output and source code, so a command is known by its start. */
    private static final Pattern COMMAND = Pattern.compile(
            "(acct|gcc|gfortran|g\\+\\+|make|cmake|mvn|git|jar|javac?|tar|mkdir|cd|export|srun|sbatch|mpirun|nsys|perf|duckdb"
                    + "|python3|spark-\\w+) .*|(\\./|~/|\\$HOME/|\\.ci/|bench/|testdata/|[A-Z_]+=).*");

    /** @param name its path in the checkout */
    static ManualPage read(String name) throws IOException {
        List<String> commands = new ArrayList<>();
        Matcher block = BLOCK.matcher(Files.readString(Workspace.HOME.resolve(name)));
        while (block.find()) {
            if ("sh".equals(block.group(1))) {
                commands.add(block.group(2));
            } else if (block.group(3) != null) {
                List<String> lines = block.group(3)
                        .replace("\\\n", "")
                        .lines()
                        .map(String::strip)
                        .toList();
                if (COMMAND.matcher(lines.get(0)).matches()) {
                    commands.addAll(lines);
                }
            }
        }
        return new ManualPage(name, commands);
    }

    static List<ManualPage> all() throws IOException {
        List<ManualPage> pages = new ArrayList<>(List.of(read("README.md")));
        try (Stream<Path> files = Files.walk(Workspace.HOME.resolve("docs"))) {
            for (Path file : files.filter(path -> path.toString().endsWith(".md"))
                    .sorted()
                    .toList()) {
                pages.add(read(Workspace.HOME.relativize(file).toString()));
            }
        }
        return pages;
    }

    ManualPage without(Collection<String> starts) {
        return new ManualPage(
                name,
                commands.stream()
                        .filter(command -> starts.stream().noneMatch(command::startsWith))
                        .toList());
    }

    /** Runs them in one shell, at home in a folder that has the checkout's files and a bin folder. Each must succeed. */
    Workspace.Result run(Workspace workspace) throws IOException {
        Map<String, String> links = new HashMap<>(Map.of("bin/acct", "acct"));
        List.of("acct", "install", "native-collector", "target", "testdata").forEach(part -> links.put(part, part));
        Files.createDirectories(workspace.folder.resolve("bin"));
        for (Map.Entry<String, String> link : links.entrySet()) {
            Files.createSymbolicLink(workspace.folder.resolve(link.getKey()), Workspace.HOME.resolve(link.getValue()));
        }
        // `set -e` alone passes over a failure before `&&`.
        String script = commands.stream().collect(Collectors.joining("\ntest $? = 0\n", "", "\ntest $? = 0\n"));
        Workspace.Result result =
                workspace.run("sh", "-exc", "export HOME=\"$PWD\" PATH=\"$PWD/bin:$PATH\"\n" + script);
        for (String link : links.keySet()) {
            Files.delete(workspace.folder.resolve(link));
        }
        assertThat(result.status()).as("%s:%n%s", name, result.err()).isZero();
        return result;
    }

    @Override
    public String toString() {
        return name;
    }
}
