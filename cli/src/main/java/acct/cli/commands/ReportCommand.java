package acct.cli.commands;

import acct.analyzers.Baseline;
import acct.analyzers.Report;
import acct.analyzers.Words;
import acct.cli.batch.AnalysisOptions;
import acct.cli.batch.Traces;
import acct.cli.render.JsonReport;
import acct.cli.render.Resources;
import acct.cli.render.SqlExample;
import acct.cli.render.Terminal;
import acct.cli.report.HtmlPage;
import acct.cli.report.OutputFile;
import acct.cli.report.PageData;
import acct.cli.report.TimelineSelection;
import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Write one HTML page with the findings, a timeline and the costs.",
        footer = "%nThe page works offline, and holds the source lines around each directive.",
        sortOptions = false,
        abbreviateSynopsis = true,
        modelTransformer = ReportCommand.WithoutOptionsForPrinting.class)
final class ReportCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Parameters(arity = "0..1", paramLabel = "TRACE", description = Traces.PARAMETER)
    @Nullable
    Path trace;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE.html",
            description = "Default: report.html.")
    Path output = Path.of("report.html");

    @Mixin
    TimelineOptions timeline;

    @Mixin
    AnalysisOptions options;

    static final class WithoutOptionsForPrinting implements CommandLine.IModelTransformer {
        @Override
        public CommandSpec transform(CommandSpec spec) {
            List.of("--format", "--fail-on", "--allow-incomplete").forEach(name -> spec.remove(spec.findOption(name)));
            return spec;
        }
    }

    ReportCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        OutputFile file = HtmlPage.target(output);
        Baseline baseline = options.baseline();
        Report report = options.report(new Traces(terminal).open(trace, options.sourceRoot), baseline);
        TimelineSelection selection = timeline.select(report.run());
        StringWriter findings = new StringWriter();
        new JsonReport(new JsonWriter(findings), report.run()).write(report);
        String named = SqlExample.shellWord(Traces.orDefault(trace).toString());
        new HtmlPage(Resources::text).write(new PageData(report, findings.toString(), named, selection), file);
        terminal.message(
                "wrote " + output + " (" + Words.count(report.findings().size(), "finding") + ")");
        return 0;
    }
}
