package acct.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Builds programs against the stand-in runtime, and tells it which places to report. */
final class StandIn {
    private static final Map<String, Path> BUILT = new HashMap<>();

    private final Workspace workspace;
    private final Path library;

    StandIn(Workspace workspace, String runtime) throws IOException {
        this.workspace = workspace;
        this.library = build(workspace, runtime);
    }

    private static synchronized Path build(Workspace workspace, String runtime) throws IOException {
        Path folder = Workspace.HOME.resolve("cli/target/standin-" + runtime);
        if (BUILT.putIfAbsent(runtime, folder) == null) {
            workspace
                    .run(
                            "make",
                            "-C",
                            Workspace.TESTDATA.resolve("standin").toString(),
                            "BUILD=" + folder,
                            "RUNTIME=" + runtime)
                    .succeeded();
        }
        return folder;
    }

    /** @param sites a line for each directive, in the order in which they first run; see the stand-in's README */
    void record(String source, String sites, String... compilerArguments) throws IOException {
        build(source, sites, compilerArguments);
        workspace.record().succeeded();
    }

    void build(String source, String sites, String... compilerArguments) throws IOException {
        List<String> arguments = new ArrayList<>(List.of("-O0", "-B", library + "/"));
        arguments.addAll(List.of(compilerArguments));
        workspace.build(source, arguments.toArray(String[]::new));
        workspace.env("STANDIN_SITES", workspace.write("app.sites", sites).toString());
    }
}
