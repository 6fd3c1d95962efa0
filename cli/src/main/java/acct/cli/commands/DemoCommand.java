package acct.cli.commands;

import acct.cli.batch.ExitStatus;
import acct.cli.batch.Traces;
import acct.cli.render.Resources;
import acct.cli.render.Terminal;
import acct.formats.InputException;
import acct.formats.raw.RunFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Compile, record and analyze a small program that has a race.")
final class DemoCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Parameters(
            arity = "0..1",
            paramLabel = "DIR",
            description = "Where its files go. Default: acct-demo. A heat.c that is there is kept.")
    Path folder = Path.of("acct-demo");

    DemoCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Files.createDirectories(folder);
        Path source = folder.resolve("heat.c");
        String program = folder.resolve("heat").toString();
        String recording = folder.resolve("raw.bin").toString();
        if (Files.exists(Path.of(program)) && !RunFiles.exists(Path.of(recording))) {
            throw new InputException(program + " exists and is not the demo's; name another folder");
        } else if (!Files.exists(source)) {
            Files.writeString(source, Resources.text("heat.c"));
        }
        List<String> compile =
                List.of("gcc", "-O2", "-g", "-fopenacc", "-foffload=disable", source.toString(), "-o", program);
        if (ScratchRecorder.Output.of("gcc", "--version").status() != 0) {
            throw new InputException("the demo needs gcc, which was not found; install it or load its module");
        }
        announce("", compile);
        if (Subprocesses.run(compile) != 0) {
            throw new InputException("gcc could not build " + source + "; it needs OpenACC support and libgomp");
        }
        List<String> record = List.of("-o", recording, "--", program);
        announce("acct record ", record);
        Subprocesses.record(record);
        int status = acct("convert", recording);
        if (status == 0) {
            status = acct("analyze", Traces.datasetOf(Path.of(recording)).toString());
        }
        if (status == ExitStatus.FINDINGS) {
            terminal.line("");
            terminal.line("The program's answer was right, by luck. Make the fix in " + source);
            terminal.line("and run the demo again; for your own program, run `acct check -- ./app`.");
        }
        return status == ExitStatus.FINDINGS ? 0 : status;
    }

    private int acct(String... arguments) {
        announce("acct ", List.of(arguments));
        return Acct.run(terminal, arguments);
    }

    private void announce(String program, List<String> arguments) {
        terminal.line("1", "$ " + program + String.join(" ", arguments), "");
        terminal.flush();
    }
}
