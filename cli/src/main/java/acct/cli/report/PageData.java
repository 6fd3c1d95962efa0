package acct.cli.report;

import acct.analyzers.Check;
import acct.analyzers.Finding;
import acct.analyzers.Place;
import acct.analyzers.Report;
import acct.analyzers.Run;
import acct.analyzers.Summary;
import acct.analyzers.profile.CounterTotal;
import acct.analyzers.profile.DirectiveProfile;
import acct.analyzers.profile.Profile;
import acct.analyzers.profile.Totals;
import acct.analyzers.profile.Window;
import acct.formats.Parallel;
import acct.formats.dataset.DirectiveRow;
import acct.formats.dataset.HealthRow;
import acct.formats.dataset.ProcessRow;
import acct.formats.dataset.SourceLineRow;
import acct.formats.dataset.Tables;
import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** All that the page shows, as the JSON that its script reads. */
public final class PageData {
    private static final int MOST_TIMELINES = 16;

    private final Report report;
    private final Run run;
    private final String findingsJson;
    private final String trace;
    private final TimelineSelection selection;
    private final Profile profile;

    /**
     * @param findingsJson as `acct analyze` prints it
     * @param trace as a word for the shell
     */
    public PageData(Report report, String findingsJson, String trace, TimelineSelection selection) throws IOException {
        this.report = report;
        this.run = report.run();
        this.findingsJson = findingsJson;
        this.trace = trace;
        this.selection = selection;
        this.profile = new Profile(run);
    }

    void write(JsonWriter json, HtmlPage.Texts texts) throws IOException {
        json.beginObject()
                .name("analysis")
                .jsonValue(findingsJson)
                .name("trace")
                .value(trace);
        json.name("analyzers").beginObject();
        for (String analyzer : report.analyzers()) {
            json.name(analyzer).beginArray();
            for (Summary summary : report.summaries()) {
                for (String line : summary.analyzer().equals(analyzer) ? summary.lines() : List.<String>of()) {
                    json.value(line);
                }
            }
            json.endArray();
        }
        json.endObject().name("manual").beginObject();
        for (Check check :
                report.findings().stream().map(Finding::check).distinct().toList()) {
            json.name(check.id()).value(texts.get("checks/" + check.id() + ".md"));
        }
        json.endObject().name("lost").beginArray();
        for (HealthRow row : run.dataset().all(Tables.HEALTH)) {
            if (row.problem().concernsInput()) {
                json.value(row.message());
            }
        }
        json.endArray().name("modelled").value(profile.isModelled());
        json.name("deviceTimes").value(profile.hasDeviceTimes());
        json.name("windowed").value(!selection.window().equals(Window.ALL));
        writeSource(json.name("source"));
        writeProcesses(json.name("processes"));
        writeDirectives(json.name("directives"));
        writeCounters(json.name("counters"));
        writeTimelines(json.name("timelines"));
        json.endObject();
    }

    private void writeSource(JsonWriter json) throws IOException {
        json.beginArray();
        for (SourceLineRow line : run.dataset().all(Tables.SOURCE_LINES)) {
            json.beginArray()
                    .value(line.file())
                    .value(line.line())
                    .value(line.text())
                    .endArray();
        }
        json.endArray();
    }

    private void writeProcesses(JsonWriter json) throws IOException {
        json.beginArray();
        for (ProcessRow process : run.processes()) {
            json.beginObject().name("name").value(selection.name(process));
            json.name("program")
                    .value(TimelineSelection.program(process))
                    .name("host")
                    .value(process.host());
            json.name("runtime").value(process.runtime()).name("exitStatus").value(process.exitStatus());
            json.name("spanNs").value(process.spanNs()).name("threads").value(process.threads());
            json.name("workNs").value(workNs(process));
            write(json, profile.totals(process.process()));
            json.endObject();
        }
        json.endArray();
    }

    private void writeDirectives(JsonWriter json) throws IOException {
        json.beginArray();
        for (DirectiveProfile directive : profile.directives()) {
            Place place = directive.place();
            DirectiveRow row = run.directive(place);
            json.beginObject().name("file").value(place.file()).name("line").value(place.line());
            json.name("lastLine").value(row == null ? place.line() : Integer.valueOf(row.lastLine()));
            json.name("function").value(place.function()).name("address").value(place.address());
            json.name("name").value(directive.name()).name("text").value(directive.text());
            json.name("mostNs").value(directive.mostNs()).name("slowest").value(directive.slowestProcess());
            write(json, directive.totals());
            json.endObject();
        }
        json.endArray();
    }

    private static void write(JsonWriter json, Totals totals) throws IOException {
        json.name("events").value(totals.events()).name("hostNs").value(totals.hostNs());
        json.name("waitNs").value(totals.waitNs()).name("kernelNs").value(totals.kernelNs());
        json.name("deviceNs").value(totals.deviceNs()).name("criticalNs").value(totals.criticalNs());
        json.name("uploaded").value(totals.uploadBytes()).name("downloaded").value(totals.downloadBytes());
    }

    private void writeCounters(JsonWriter json) throws IOException {
        json.beginArray();
        for (CounterTotal total : CounterTotal.of(profile)) {
            CounterTotal.Key key = total.key();
            json.beginObject().name("name").value(key.name()).name("unit").value(key.unit());
            json.name("kind").value(key.kind()).name("region").value(key.region());
            json.name("directive").value(key.directive()).name("passes").value(total.passes());
            json.name("value").value(total.value()).name("level").value(key.isLevel());
            json.name("coverage").value(total.leastCoverage()).name("missing").value(total.missing());
            json.name("reason").value(total.reason()).endObject();
        }
        json.endArray();
    }

    private void writeTimelines(JsonWriter json) throws IOException {
        List<ProcessRow> shown = shownProcesses();
        List<ReducedTimeline> sketches = Parallel.map(
                shown.size(),
                i -> ReducedTimeline.of(profile, shown.get(i), selection.window(), marked(shown.get(i)), shown.size()));
        selection.requireEvents(
                sketches.stream().mapToLong(ReducedTimeline::spans).sum());
        json.beginArray();
        for (ReducedTimeline sketch : sketches) {
            if (sketch.spans() > 0) {
                sketch.write(json);
            }
        }
        json.endArray();
    }

    /** The longest, the shortest and the busiest, those that findings point at, and then the first. */
    private List<ProcessRow> shownProcesses() {
        List<ProcessRow> candidates = selection.processes().stream()
                .filter(process -> process.events() > 0)
                .toList();
        Set<ProcessRow> shown = new LinkedHashSet<>();
        candidates.stream().max(Comparator.comparingLong(ProcessRow::spanNs)).ifPresent(shown::add);
        candidates.stream().min(Comparator.comparingLong(ProcessRow::spanNs)).ifPresent(shown::add);
        candidates.stream().max(Comparator.comparingLong(this::workNs)).ifPresent(shown::add);
        for (Finding finding : report.findings()) {
            Finding.Example example = finding.example();
            candidates.stream()
                    .filter(process -> example != null && process.process() == example.process())
                    .forEach(shown::add);
        }
        shown.addAll(candidates);
        return shown.stream()
                .limit(MOST_TIMELINES)
                .sorted(Comparator.comparingInt(ProcessRow::process))
                .toList();
    }

    private long workNs(ProcessRow process) {
        Totals totals = profile.totals(process.process());
        return profile.hasDeviceTimes() ? totals.deviceNs() : totals.hostNs();
    }

    /** The events of the findings' examples, those of the most severe first. */
    private List<Long> marked(ProcessRow process) {
        List<Long> seqs = new ArrayList<>();
        for (Finding finding : report.findings()) {
            Finding.Example example = finding.example();
            if (example != null && example.process() == process.process()) {
                seqs.addAll(example.seqs());
            }
        }
        return seqs;
    }
}
