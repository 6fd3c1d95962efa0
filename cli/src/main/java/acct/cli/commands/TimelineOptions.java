package acct.cli.commands;

import acct.analyzers.Run;
import acct.analyzers.Words;
import acct.analyzers.profile.Window;
import acct.cli.report.TimelineSelection;
import acct.formats.InputException;
import acct.formats.dataset.ProcessRow;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** What `report` and `export` share: which part of a run their timeline shows. */
final class TimelineOptions {
    @Option(
            names = "--from",
            paramLabel = "TIME",
            converter = Time.class,
            description = "Start the timeline this long after the run's start, such as 1.5s, 20ms or 300us.")
    @Nullable
    Long fromNs;

    @Option(names = "--to", paramLabel = "TIME", converter = Time.class, description = "End it there.")
    @Nullable
    Long toNs;

    @Option(
            names = "--process",
            paramLabel = "N",
            split = ",",
            description = "Only these processes, numbered from 0 in the order of the ranks.")
    List<Integer> processes = new ArrayList<>();

    static final class Time implements CommandLine.ITypeConverter<Long> {
        private static final Pattern FORM = Pattern.compile("(\\d+\\.?\\d*|\\.\\d+) ?(s|ms|[uµμ]s|ns|)");

        @Override
        public Long convert(String text) {
            Matcher time = FORM.matcher(text.strip().toLowerCase(Locale.ROOT));
            if (!time.matches()) {
                throw new CommandLine.TypeConversionException("'" + text + "' is no time such as 1.5s, 20ms or 300us");
            }
            double unit = switch (time.group(2)) {
                case "", "s" -> 1e9;
                case "ms" -> 1e6;
                case "ns" -> 1;
                default -> 1e3;
            };
            return Math.round(Double.parseDouble(time.group(1)) * unit);
        }
    }

    boolean isGiven() {
        return fromNs != null || toNs != null || !processes.isEmpty();
    }

    TimelineSelection select(Run run) throws InputException {
        Window window = new Window(
                Objects.requireNonNullElse(fromNs, Window.ALL.fromNs()),
                Objects.requireNonNullElse(toNs, Window.ALL.toNs()));
        if (window.fromNs() >= window.toNs()) {
            throw new InputException("--from must be before --to");
        }
        List<ProcessRow> chosen = new ArrayList<>();
        for (int process : new TreeSet<>(processes)) {
            if (process < 0 || process >= run.processes().size()) {
                throw new InputException("there is no process " + process + "; the run has "
                        + Words.count(run.processes().size(), "process") + ", numbered from 0");
            }
            chosen.add(run.processes().get(process));
        }
        return new TimelineSelection(run, chosen.isEmpty() ? run.processes() : chosen, window);
    }
}
