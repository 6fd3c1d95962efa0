package acct.cli.render;

import acct.analyzers.Check;
import acct.analyzers.Finding;
import acct.analyzers.Place;
import acct.analyzers.Report;
import acct.analyzers.Run;
import acct.analyzers.Severity;
import acct.analyzers.Skipped;
import acct.analyzers.Summary;
import acct.analyzers.Words;
import acct.formats.dataset.DirectiveRow;
import acct.formats.dataset.HealthRow;
import acct.formats.dataset.Names;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** A report for people, in 80 columns. */
public final class TextReport {
    private static final int WIDTH = 80;
    private static final int MOST_PLACES = 6;
    private static final int MOST_INCOMPLETE = 5;
    private static final int MOST_NOTES = 10;
    private static final int MOST_SOURCE_LINES = 4;
    private static final int LONGEST_SOURCE_LINE = 160;

    private final Terminal terminal;
    private final Report report;
    private final Run run;
    private final Path trace;

    public TextReport(Terminal terminal, Report report, Path trace) {
        this.terminal = terminal;
        this.report = report;
        this.run = report.run();
        this.trace = trace;
    }

    public void print() {
        int notes = 0;
        for (Finding finding : report.findings()) {
            if (finding.severity() != Severity.NOTE || ++notes <= MOST_NOTES) {
                print(finding);
            }
        }
        if (notes > MOST_NOTES) {
            terminal.line(Words.count(notes - MOST_NOTES, "more note") + "; --format json lists them all");
            terminal.line("");
        }
        for (Summary summary : report.summaries()) {
            terminal.line("1", summary.analyzer(), "");
            summary.lines().forEach(line -> wrap("  ", "    ", line));
        }
        if (!report.summaries().isEmpty()) {
            terminal.line("");
        }
        wrap("", "  ", verdict());
        printSkipped();
    }

    void printSkipped() {
        List<HealthRow> incomplete = report.incomplete();
        incomplete.stream().limit(MOST_INCOMPLETE).forEach(row -> wrap("", "  ", Report.INCOMPLETE + row.message()));
        if (incomplete.size() > MOST_INCOMPLETE) {
            terminal.line("and " + (incomplete.size() - MOST_INCOMPLETE) + " more; --format json lists them all");
        }
        // Checks that lack the same evidence share a line.
        Map<String, List<String>> checksByReason = new LinkedHashMap<>();
        for (Skipped skipped : report.skipped()) {
            Check check = skipped.check();
            if (check == null) {
                wrap("", "  ", "skipped " + skipped.analyzer() + ": " + skipped.describe());
            } else if (!skipped.reason().startsWith(Report.INCOMPLETE)) {
                checksByReason
                        .computeIfAbsent(skipped.describe(), any -> new ArrayList<>())
                        .add(check.id());
            }
        }
        checksByReason.forEach(
                (reason, checks) -> wrap("", "  ", "not covered by " + Words.list(checks) + ": " + reason));
    }

    public void print(Finding finding) {
        String style = switch (finding.severity()) {
            case ERROR -> "1;31";
            case WARNING -> "1;33";
            case NOTE -> "1;36";
        };
        String heading = Names.of(finding.severity()) + "[" + finding.check().id() + "]";
        List<String> lines = wrapped(heading + ": ", "    ", finding.message());
        terminal.line(style, heading, lines.get(0).substring(heading.length()));
        lines.stream().skip(1).forEach(terminal::line);
        List<String> extent = new ArrayList<>();
        if (finding.count() > 1 && !finding.processes().isEmpty()) {
            extent.add(Words.count(finding.count(), "time"));
        }
        Optional.ofNullable(run.describe(finding.processes())).ifPresent(extent::add);
        terminal.line("  --> " + where(finding.location())
                + (extent.isEmpty() ? "" : " (" + String.join(", ", extent) + ")"));
        terminal.line("");
        printPlaces(finding);
        wrap("  why   ", "        ", finding.why());
        wrap("  fix   ", "        ", finding.fix());
        Optional.ofNullable(SqlExample.command(finding, trace)).ifPresent(rows -> terminal.line("  rows  " + rows));
        terminal.line("  more  acct explain " + finding.check().id());
        terminal.line("");
    }

    public static String where(Place place) {
        String file = place.file();
        String start = file == null
                ? Objects.requireNonNullElse(
                        place.address(), place.line() == null ? "an unknown place" : "(unknown file)")
                : Terminal.shortPath(file);
        return start
                + (place.line() == null ? "" : ":" + place.line())
                + (place.function() == null ? "" : " in " + place.function());
    }

    /** What came first is shown first. */
    private void printPlaces(Finding finding) {
        List<Place> places = new ArrayList<>();
        List<Place> shown =
                finding.related().subList(0, Math.min(finding.related().size(), MOST_PLACES - 1));
        shown.stream().filter(place -> place.role().startsWith("earlier")).forEach(places::add);
        places.sort(Comparator.comparing(place -> Objects.requireNonNullElse(place.line(), 0)));
        if (!finding.location().label().isEmpty()
                && (finding.location().line() != null
                        || !finding.location().role().equals("true"))) {
            places.add(finding.location());
        }
        shown.stream().filter(place -> !place.role().startsWith("earlier")).forEach(places::add);
        String file = finding.location().file();
        for (Place place : places) {
            printPlace(place, !Objects.equals(place.file(), file));
            file = place.file();
        }
        if (shown.size() < finding.related().size()) {
            terminal.line("      and " + Words.count(finding.related().size() - shown.size(), "more place"));
        }
        if (!places.isEmpty()) {
            terminal.line("");
        }
    }

    private void printPlace(Place place, boolean otherFile) {
        Integer first = place.line();
        String text = first == null ? null : run.sourceLine(place.file(), first);
        if (text == null || otherFile) {
            terminal.line("  ::: " + where(place));
        }
        int indent = 0;
        if (first != null && text != null) {
            DirectiveRow directive = run.directive(place);
            int last = directive == null ? first : Math.min(directive.lastLine(), first + MOST_SOURCE_LINES - 1);
            for (int line = first; line <= last; line++) {
                String source = Objects.requireNonNullElse(run.sourceLine(place.file(), line), "")
                        .replace("\t", "    ")
                        .stripTrailing();
                String number = Integer.toString(line);
                String cut = source.length() > LONGEST_SOURCE_LINE
                        ? source.substring(0, LONGEST_SOURCE_LINE) + "..."
                        : source;
                terminal.line("1;34", " ".repeat(Math.max(0, 5 - number.length())) + number + " |", " " + cut);
                indent = line == first
                        ? Math.min(source.length() - source.stripLeading().length(), WIDTH / 3)
                        : indent;
            }
        }
        for (String line : wrapped("      | " + " ".repeat(indent), "      | " + " ".repeat(indent), place.label())) {
            terminal.line("1;34", line.substring(0, 7), line.substring(7));
        }
    }

    private String verdict() {
        List<String> counts = new ArrayList<>();
        for (Severity severity : List.of(Severity.ERROR, Severity.WARNING, Severity.NOTE)) {
            long count = report.findings().stream()
                    .filter(finding -> finding.severity() == severity)
                    .count();
            if (count > 0) {
                counts.add(Words.count(count, Names.of(severity)));
            }
        }
        List<String> parts = new ArrayList<>(List.of(counts.isEmpty() ? "no findings" : String.join(", ", counts)));
        if (report.acceptedInSource() > 0) {
            parts.add(report.acceptedInSource() + " accepted by `acct: ignore`");
        }
        if (report.acceptedByBaseline() > 0) {
            parts.add(report.acceptedByBaseline() + " accepted by the baseline");
        }
        List<String> clean = new ArrayList<>(report.analyzers());
        report.findings().forEach(finding -> clean.remove(finding.check().analyzer()));
        report.skipped().forEach(skipped -> clean.remove(skipped.analyzer()));
        if (!clean.isEmpty()) {
            parts.add(Words.list(clean) + " are clean");
        }
        return String.join("; ", parts);
    }

    void wrap(String firstIndent, String indent, String text) {
        wrapped(firstIndent, indent, text).forEach(terminal::line);
    }

    /** Breaks at blanks, but not inside `code`, which users copy. */
    public static List<String> wrapped(String firstIndent, String indent, String text) {
        List<String> lines = new ArrayList<>();
        StringBuilder line = new StringBuilder(firstIndent);
        boolean empty = true;
        boolean inCode = false;
        int start = 0;
        for (int i = 0; i <= text.length(); i++) {
            if (i < text.length() && (inCode || text.charAt(i) != ' ')) {
                inCode ^= text.charAt(i) == '`';
                continue;
            }
            if (!empty && line.length() + 1 + i - start > WIDTH) {
                lines.add(line.toString());
                line = new StringBuilder(indent);
                empty = true;
            }
            line.append(empty ? "" : " ").append(text, start, i);
            empty = false;
            start = i + 1;
        }
        lines.add(line.toString());
        return lines;
    }
}
