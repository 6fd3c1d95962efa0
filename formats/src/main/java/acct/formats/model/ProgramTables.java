package acct.formats.model;

import acct.formats.dataset.DatasetBuilder;
import acct.formats.dataset.DirectiveRow;
import acct.formats.dataset.FileRow;
import acct.formats.dataset.LookalikeRow;
import acct.formats.dataset.SiteRow;
import acct.formats.dataset.SourceLineRow;
import acct.formats.dataset.Tables;
import acct.formats.place.Clauses;
import acct.formats.place.FoundDirective;
import acct.formats.place.Placement;
import acct.formats.place.Source;
import acct.formats.source.Directive;
import acct.formats.source.Lookalike;
import acct.formats.symbols.CodePlace;
import acct.formats.symbols.DebugInfo;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Writes the tables that describe the program, so that a dataset can be analyzed where the source is not. */
public final class ProgramTables {
    private static final int CONTEXT_LINES = 2;
    private static final int LONGEST_LINE = 1000;
    private static final Set<String> RUNTIME_DIRECTIVES =
            Set.of("parallel", "kernels", "serial", "data", "enter data", "exit data", "update", "wait", "host_data");

    private final Program program;
    private final List<Site> sites;
    private final Map<Source, BitSet> shownLines = new LinkedHashMap<>();

    private ProgramTables(Program program) {
        this.program = program;
        this.sites = program.sites.stream().filter(site -> site.used).toList();
    }

    /** {@code complete} says that no events were lost, so that a directive without any did not run. */
    public static void write(DatasetBuilder dataset, Program program, boolean complete, boolean callbacks)
            throws IOException {
        ProgramTables tables = new ProgramTables(program);
        dataset.write(Tables.SITES, tables.sites());
        dataset.write(Tables.DIRECTIVES, tables.directives(complete, callbacks));
        dataset.write(Tables.LOOKALIKES, tables.lookalikes());
        dataset.write(Tables.FILES, tables.files());
        dataset.write(Tables.SOURCE_LINES, tables.sourceLines());
    }

    private List<SiteRow> sites() {
        Map<String, Source> byPath = new HashMap<>();
        program.sources.sources().forEach(source -> byPath.put(source.path(), source));
        program.shownPlaces.forEach(place -> show(byPath.get(place.file()), place.line(), place.line()));
        List<SiteRow> rows = new ArrayList<>();
        for (Site site : sites) {
            Placement placement = site.placement;
            CodePlace place = placement.place();
            CodePlace reported = site.claim.reported();
            CodePlace debug = site.claim.debug();
            Directive directive = placement.directive();
            show(
                    byPath.get(place.file()),
                    place.line(),
                    place.line() + (directive == null ? 0 : directive.lastLine() - directive.line()));
            show(program.sources.get(reported.file()), reported.line(), reported.line());
            show(program.sources.get(debug.file()), debug.line(), debug.line());
            StringJoiner candidates = new StringJoiner("\n");
            for (FoundDirective candidate : placement.candidates()) {
                candidates.add(candidate.toString());
                show(
                        candidate.source(),
                        candidate.directive().line(),
                        candidate.directive().lastLine());
            }
            DebugInfo binary = program.binaries.of(site.caller);
            boolean rebuilt = binary != null && binary.state() != FileRow.State.MATCHES;
            rows.add(new SiteRow(
                    site.id,
                    directive == null ? site.claim.construct() : directive.name(),
                    place.file(),
                    lineOf(place),
                    place.function(),
                    placement.status(),
                    rebuilt && placement.reason() == SiteRow.Reason.NO_DEBUG_INFO
                            ? SiteRow.Reason.BINARY_CHANGED
                            : placement.reason(),
                    placement.candidates().isEmpty() ? null : candidates.toString(),
                    program.sources.located(reported).file(),
                    lineOf(reported),
                    program.sources.located(debug).file(),
                    lineOf(debug),
                    site.caller == null ? null : site.caller.binary().path(),
                    site.caller == null ? null : site.caller.offset(),
                    joined(ignoredChecks(byPath.get(place.file()), place, directive))));
        }
        return rows;
    }

    /** A routine's call, and the macro call behind a generated directive, take the comment as a directive does. */
    private static Set<String> ignoredChecks(@Nullable Source source, CodePlace place, @Nullable Directive directive) {
        Set<String> checks = new HashSet<>(directive == null ? Set.of() : directive.ignoredChecks());
        if (source != null && source.change() == null && (directive == null || directive.presumed() != null)) {
            checks.addAll(source.file().ignoredChecks(place.line()));
        }
        return checks;
    }

    private static @Nullable Integer lineOf(CodePlace place) {
        return place.line() > 0 ? place.line() : null;
    }

    private List<DirectiveRow> directives(boolean complete, boolean callbacks) {
        Set<FoundDirective> ran = new HashSet<>();
        Set<FoundDirective> mayHaveRun = new HashSet<>();
        Set<String> unplaced = new HashSet<>();
        for (Site site : sites) {
            FoundDirective found = site.placement.found();
            mayHaveRun.addAll(site.placement.candidates());
            if (found != null) {
                (site.placement.reason() == SiteRow.Reason.SOURCE_ONLY ? mayHaveRun : ran).add(found);
            } else if (site.placement.candidates().isEmpty() && site.placement.reason() != SiteRow.Reason.NO_SOURCE) {
                unplaced.addAll(site.claim.fit().heads());
            }
        }
        // The directive that ran may be a generated copy of one in the file that the user edits.
        Set<String> places = new HashSet<>();
        sites.forEach(site -> places.add(
                site.placement.place().file() + ":" + site.placement.place().line()));
        List<DirectiveRow> rows = new ArrayList<>();
        for (FoundDirective found : program.directives) {
            Directive directive = found.directive();
            String head = Clauses.head(directive);
            boolean silent = callbacks && (head.equals("wait") || head.equals("host_data"));
            boolean shows = complete
                    && RUNTIME_DIRECTIVES.contains(head)
                    && !silent
                    && !unplaced.contains(head)
                    && directive.presumed() == null;
            boolean doubtful = !shows || mayHaveRun.contains(found) || places.contains(found.toString());
            rows.add(new DirectiveRow(
                    found.source().path(),
                    directive.line(),
                    directive.lastLine(),
                    directive.endLine(),
                    directive.function(),
                    directive.name(),
                    directive.text(),
                    ran.contains(found) ? Boolean.TRUE : doubtful ? null : Boolean.FALSE));
        }
        return rows;
    }

    private List<LookalikeRow> lookalikes() {
        List<LookalikeRow> rows = new ArrayList<>();
        for (Source source : program.sources.sources()) {
            for (Lookalike lookalike : source.change() == null ? source.file().lookalikes() : List.<Lookalike>of()) {
                show(source, lookalike.line(), lookalike.line());
                rows.add(new LookalikeRow(
                        source.path(),
                        lookalike.line(),
                        lookalike.function(),
                        lookalike.problem(),
                        lookalike.correction(),
                        joined(lookalike.ignoredChecks())));
            }
        }
        return rows;
    }

    private static @Nullable String joined(Set<String> checks) {
        return checks.isEmpty() ? null : String.join(" ", new TreeSet<>(checks));
    }

    private List<FileRow> files() {
        List<FileRow> rows = new ArrayList<>();
        for (DebugInfo binary : program.binaries.all()) {
            String detail = binary.state() != FileRow.State.CHANGED
                    ? null
                    : binary.recorded().buildId().isEmpty()
                            ? "its time is not the recorded one"
                            : "its build id is not the recorded one";
            rows.add(new FileRow(binary.recorded().path(), true, binary.state(), detail, null));
        }
        for (Source source : program.sources.sources()) {
            FileRow.State state = source.change() != null
                    ? FileRow.State.CHANGED
                    : source.isNewer() ? FileRow.State.NEWER : FileRow.State.MATCHES;
            rows.add(new FileRow(
                    source.path(),
                    false,
                    state,
                    source.change(),
                    source.file().lines().size()));
        }
        program.sources
                .missing()
                .forEach(name ->
                        rows.add(new FileRow(name, false, FileRow.State.MISSING, program.sources.refusal(name), null)));
        return rows;
    }

    private void show(@Nullable Source source, int first, int last) {
        if (source != null
                && source.change() == null
                && first > 0
                && first <= source.file().lines().size()) {
            int end = Math.min(last + CONTEXT_LINES, source.file().lines().size());
            shownLines.computeIfAbsent(source, any -> new BitSet()).set(Math.max(1, first - CONTEXT_LINES), end + 1);
        }
    }

    private List<SourceLineRow> sourceLines() {
        List<SourceLineRow> rows = new ArrayList<>();
        shownLines.forEach((source, lines) -> lines.stream().forEach(line -> {
            String text = source.file().lines().get(line - 1);
            rows.add(new SourceLineRow(source.path(), line, text.substring(0, Math.min(text.length(), LONGEST_LINE))));
        }));
        return rows;
    }
}
