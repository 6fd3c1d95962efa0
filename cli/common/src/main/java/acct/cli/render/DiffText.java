package acct.cli.render;

import acct.analyzers.Finding;
import acct.analyzers.Place;
import acct.analyzers.Report;
import acct.analyzers.Severity;
import acct.analyzers.Words;
import acct.analyzers.diff.Diff;
import acct.analyzers.diff.DirectiveChange;
import acct.analyzers.diff.FindingChange;
import acct.analyzers.profile.DirectiveProfile;
import acct.analyzers.profile.Totals;
import acct.formats.UserPaths;
import acct.formats.dataset.Names;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.LongFunction;

/** Two runs compared, for people. */
public final class DiffText {
    private static final int MOST_DIRECTIVES = 10;
    private static final int MOST_NOTES = 10;
    private static final int LONGEST_TEXT = 70;

    private final Terminal terminal;
    private final Diff diff;
    private final boolean all;

    public DiffText(Terminal terminal, Diff diff, boolean all) {
        this.terminal = terminal;
        this.diff = diff;
        this.all = all;
    }

    public void print(Path a, Path b, Report after, List<String> failures) {
        terminal.line("A  " + a);
        terminal.line("B  " + b);
        terminal.line("");
        TextReport text = new TextReport(terminal, after, b);
        printFindings(text);
        printDirectives();
        terminal.line("1", "whole run", columns("", "A", "B", "change").substring("whole run".length()));
        row("elapsed", diff.before().spanNs(), diff.after().spanNs(), Words::duration);
        printTotals(diff.before().totals(), diff.after().totals());
        terminal.line("");
        if (diff.before().isModelled() || diff.after().isModelled()) {
            text.wrap("", "  ", "on the CPU, bytes are those that a discrete GPU would copy");
        }
        diff.caveats().forEach(caveat -> text.wrap("take care: ", "  ", caveat));
        text.printSkipped();
        terminal.line(verdict());
        failures.forEach(failure -> terminal.line("1;31", "fails", ": " + failure));
    }

    private void printFindings(TextReport text) {
        int notes = 0;
        for (FindingChange change : diff.findings()) {
            Finding finding = change.finding();
            if (change.state() == FindingChange.State.SAME
                    || (finding.severity() == Severity.NOTE && ++notes > MOST_NOTES && !all)) {
                continue;
            }
            String state = Names.of(change.state());
            if (change.state().isRegression()) {
                terminal.line("1;31", state, change.reason().isEmpty() ? "" : " (" + change.reason() + ")");
                text.print(finding);
                continue;
            }
            terminal.line(change.state() == FindingChange.State.FIXED ? "1;32" : "1;33", state, "");
            text.wrap(Names.of(finding.severity()) + "[" + finding.check().id() + "]: ", "    ", finding.message());
            terminal.line("  --> " + TextReport.where(finding.location()) + " of A");
            if (!change.reason().isEmpty()) {
                text.wrap("  not seen in B: ", "    ", change.reason());
            }
            terminal.line("");
        }
        printMore(all ? 0 : notes - MOST_NOTES, "more note");
    }

    private void printDirectives() {
        // Times always differ a little, so what differs otherwise is listed whatever its time.
        List<DirectiveChange> shown = new ArrayList<>(diff.directives());
        long noticeable =
                Math.max(diff.before().totals().hostNs(), diff.after().totals().hostNs()) / 100;
        if (!all) {
            shown.removeIf(change -> !change.differs() && change.timeChangeNs() <= noticeable);
            shown.sort(Comparator.comparing(change -> !change.differs() && change.timeChangeNs() <= 5 * noticeable));
            shown = shown.subList(0, Math.min(shown.size(), MOST_DIRECTIVES));
            shown.sort(Comparator.comparing(change -> change.state() == DirectiveChange.State.SAME));
        }
        for (DirectiveChange change : shown) {
            DirectiveProfile before = change.before();
            DirectiveProfile latest = change.latest();
            terminal.line("1", TextReport.where(latest.place()), remark(change));
            if (before != null && change.state() == DirectiveChange.State.EDITED) {
                terminal.line("  - " + cut(before.text()));
            }
            String sign = switch (change.state()) {
                case SAME -> "    ";
                case EDITED, ADDED -> "  + ";
                case REMOVED -> "  - ";
            };
            terminal.line(sign + cut(latest.text()));
            printTotals(change.totalsBefore(), change.totalsAfter());
            terminal.line("");
        }
        printMore(diff.directives().size() - shown.size(), "other directive");
    }

    private void printMore(int count, String noun) {
        if (count > 0) {
            terminal.line(Words.count(count, noun) + "; --all lists " + (count == 1 ? "it" : "them"));
            terminal.line("");
        }
    }

    private static String remark(DirectiveChange change) {
        DirectiveProfile before = change.before();
        if (before == null || change.after() == null) {
            return before == null ? " (only in B)" : " (only in A)";
        }
        Integer line = before.place().line();
        Place now = change.latest().place();
        if (!fileName(before.place()).equals(fileName(now))) {
            return line == null ? "" : " (was " + fileName(before.place()) + ":" + line + ")";
        }
        return line == null || line.equals(now.line()) ? "" : " (was line " + line + ")";
    }

    private static String fileName(Place place) {
        return UserPaths.baseName(String.valueOf(place.file()));
    }

    private static String cut(String text) {
        return text.length() > LONGEST_TEXT ? text.substring(0, LONGEST_TEXT) + "..." : text;
    }

    private void printTotals(Totals before, Totals after) {
        row("events", before.events(), after.events(), Words::number);
        row("host time", before.hostNs(), after.hostNs(), Words::duration);
        if (diff.hasDeviceTimes()) {
            row("device time", before.deviceNs(), after.deviceNs(), Words::duration);
        }
        row("uploaded", before.uploadBytes(), after.uploadBytes(), Words::bytes);
        row("downloaded", before.downloadBytes(), after.downloadBytes(), Words::bytes);
    }

    private void row(String name, long before, long after, LongFunction<String> words) {
        if (before != 0 || after != 0) {
            terminal.line(columns(
                            "    " + name,
                            before == 0 ? "-" : words.apply(before),
                            after == 0 ? "-" : words.apply(after),
                            change(before, after))
                    .stripTrailing());
        }
    }

    private static String columns(String name, String before, String after, String change) {
        return String.format(Locale.ROOT, "%-16s %14s %14s %12s", name, before, after, change);
    }

    /** Such as "+12%"; empty if there is no change, or if one side has nothing. */
    public static String change(long before, long after) {
        if (before == after || before == 0 || after == 0) {
            return "";
        }
        double percent = Diff.growth(before, after);
        // Rounding must make neither "+0%" of a little more, nor "-100%" of a little left.
        if (Math.abs(percent) < 0.1) {
            return percent < 0 ? "-<0.1%" : "+<0.1%";
        } else if (percent < -99) {
            return String.format(Locale.ROOT, "%+.1f%%", Math.max(percent, -99.9));
        }
        return String.format(Locale.ROOT, Math.abs(percent) < 10 ? "%+.1f%%" : "%+,.0f%%", percent);
    }

    private String verdict() {
        List<String> counts = new ArrayList<>();
        for (FindingChange.State state : FindingChange.State.values()) {
            long count = diff.findings().stream()
                    .filter(change -> change.state() == state)
                    .count();
            if (count > 0) {
                counts.add(
                        Words.number(count) + " " + (state == FindingChange.State.SAME ? "in both" : Names.of(state)));
            }
        }
        return "findings: " + (counts.isEmpty() ? "none in either run" : String.join(", ", counts));
    }
}
