package acct.analyzers;

import static java.nio.charset.StandardCharsets.UTF_8;

import acct.formats.InputException;
import acct.formats.Scheduler;
import acct.formats.UserPaths;
import acct.formats.dataset.Dataset;
import acct.formats.dataset.DirectiveRow;
import acct.formats.dataset.HealthRow;
import acct.formats.dataset.LookalikeRow;
import acct.formats.dataset.ProcessRow;
import acct.formats.dataset.SiteRow;
import acct.formats.dataset.SourceLineRow;
import acct.formats.dataset.Tables;
import com.carrotsearch.hppc.IntIntHashMap;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A dataset with its small tables indexed: what analyzers and renderers look up. */
public final class Run {
    private final Dataset dataset;
    private final Scheduler scheduler;
    private final Reopen recipe;
    private final List<ProcessRow> processes;
    private final List<HealthRow> allHealth;
    private final List<HealthRow> runHealth = new ArrayList<>();
    private final Map<Integer, List<HealthRow>> health = new HashMap<>();
    private final Map<Integer, SiteRow> sites = new LinkedHashMap<>();
    private final IntIntHashMap firstSites = new IntIntHashMap();
    private final Map<String, DirectiveRow> directives = new HashMap<>();
    private final Map<String, String> ignoredChecks = new HashMap<>();
    private final Map<String, String> sourceLines = new HashMap<>();

    private @Nullable String unrecorded;

    private record Reopen(Path folder) implements Scheduler.Recipe<Run> {
        @Override
        public Run make() throws IOException {
            return new Run(Dataset.open(folder));
        }
    }

    public Run(Dataset dataset) throws IOException {
        this(dataset, Scheduler.LOCAL);
    }

    /** @param scheduler runs the analyzers' passes over each process */
    public Run(Dataset dataset, Scheduler scheduler) throws IOException {
        this.scheduler = scheduler;
        this.recipe = new Reopen(dataset.folder());
        this.dataset = dataset;
        this.processes = dataset.all(Tables.PROCESSES);
        this.allHealth = dataset.all(Tables.HEALTH);
        for (HealthRow row : allHealth) {
            note(row);
        }
        Map<String, Integer> byPlace = new HashMap<>();
        for (SiteRow site : dataset.all(Tables.SITES)) {
            sites.put(site.site(), site);
            firstSites.put(
                    site.site(),
                    byPlace.computeIfAbsent(place(site.site(), "", "").key(), any -> site.site()));
            noteIgnored(site.file(), site.line(), site.ignoredChecks());
        }
        for (DirectiveRow directive : dataset.all(Tables.DIRECTIVES)) {
            directives.putIfAbsent(directive.file() + ":" + directive.line(), directive);
        }
        for (LookalikeRow lookalike : dataset.all(Tables.LOOKALIKES)) {
            noteIgnored(lookalike.file(), lookalike.line(), lookalike.ignoredChecks());
        }
        for (SourceLineRow line : dataset.all(Tables.SOURCE_LINES)) {
            sourceLines.put(line.file() + ":" + line.line(), line.text());
        }
    }

    private void note(HealthRow row) {
        Integer process = row.process();
        boolean nothingLeft = row.problem().losesEvents()
                && process != null
                && processes.size() > 1
                && processes.get(process).events() == 0;
        if (unrecorded == null && (nothingLeft || row.problem().losesProcesses())) {
            unrecorded = row.message();
        }
        if (row.process() != null) {
            health.computeIfAbsent(row.process(), any -> new ArrayList<>(runHealth))
                    .add(row);
            return;
        }
        runHealth.add(row);
        for (List<HealthRow> own : health.values()) {
            own.add(row);
        }
    }

    <R> void schedule(List<ProcessRow> some, Scheduler.Task<Run, ProcessRow, R> task, Consumer<R> fold)
            throws IOException {
        scheduler.forEachInOrder(this, recipe, some, task, fold);
    }

    private void noteIgnored(@Nullable String file, @Nullable Integer line, @Nullable String checks) {
        if (checks != null) {
            ignoredChecks.put(file + ":" + line, " " + checks + " ");
        }
    }

    public Dataset dataset() {
        return dataset;
    }

    public List<ProcessRow> processes() {
        return processes;
    }

    public List<HealthRow> health() {
        return allHealth;
    }

    boolean has(HealthRow.Problem problem) {
        return allHealth.stream().anyMatch(row -> row.problem() == problem);
    }

    /** Where a problem occurred, if it has a place. */
    List<Place> places(HealthRow row) {
        if (row.site() != null) {
            return List.of(place(row.site(), "gap", ""));
        }
        return row.file() == null ? List.of() : List.of(new Place("gap", row.file(), row.line(), null, null, ""));
    }

    /** The places of a gap. */
    public List<Place> places(BitSet sites) {
        return sites.stream().mapToObj(site -> place(site, "gap", "")).toList();
    }

    /** The problems of one process, and those of the whole run. */
    public List<HealthRow> health(int process) {
        return Collections.unmodifiableList(health.getOrDefault(process, runHealth));
    }

    /** Why the dataset has nothing of some process; null if it has something of each. */
    @Nullable
    String unrecorded() {
        return unrecorded;
    }

    public Collection<SiteRow> sites() {
        return sites.values();
    }

    public SiteRow site(int id) {
        SiteRow site = sites.get(id);
        if (site == null) {
            throw new UncheckedIOException(new InputException(dataset.folder() + " has events of site " + id
                    + ", which it does not list; convert the recording again"));
        }
        return site;
    }

    /** Unrolling and inlining give one directive several sites; this names them all by one. */
    public int firstSiteAtPlaceOf(int site) {
        return firstSites.getOrDefault(site, site);
    }

    public Place place(int siteId, String role, String label) {
        SiteRow site = site(siteId);
        String address = site.line() != null || site.binaryFile() == null || site.address() == null
                ? null
                : UserPaths.baseName(site.binaryFile()) + "+0x" + Long.toHexString(site.address());
        return new Place(role, site.file(), site.line(), site.function(), address, label);
    }

    public @Nullable DirectiveRow directive(Place place) {
        return directives.get(place.key());
    }

    /** Null unless the dataset holds that line. */
    public @Nullable String sourceLine(@Nullable String file, int line) {
        return sourceLines.get(file + ":" + line);
    }

    /** Whether an `acct: ignore` comment there names the check. */
    public boolean ignores(Place place, Check check) {
        return ignoredChecks.getOrDefault(place.key(), "").contains(" " + check.id() + " ");
    }

    /** A wait directive as it is spelt in the place's language. */
    public String waitDirective(Place place, String list) {
        boolean fortran =
                place.file() != null && place.file().toLowerCase(Locale.ROOT).matches("(?s).*\\.(f\\d*|for|ftn|fy?pp)");
        return "`" + (fortran ? "!$acc " : "#pragma acc ") + list + "`";
    }

    /** Names a finding in a way that survives moved lines and moved folders. */
    public String fingerprint(Finding finding) {
        Set<String> others = new TreeSet<>();
        for (Place place : finding.related()) {
            others.add(describe(place));
        }
        String all = describe(finding.location()) + others + finding.evidence().getOrDefault("counter", "");
        return finding.check().id() + "-"
                + java.util
                        .UUID
                        .nameUUIDFromBytes(all.getBytes(UTF_8))
                        .toString()
                        .replace("-", "")
                        .substring(0, 16);
    }

    private String describe(Place place) {
        DirectiveRow directive = directive(place);
        Integer line = place.line();
        String text = directive != null ? directive.text() : line == null ? null : sourceLine(place.file(), line);
        String file = place.file() == null ? "" : UserPaths.baseName(place.file());
        return file + "|" + place.function() + "|" + (text == null ? "" : text.replaceAll("\\s", ""));
    }

    /** Such as "ranks 0-63"; null for a run of one process. */
    public @Nullable String describe(BitSet some) {
        // A job's log may tell of one rank alone.
        if (some.isEmpty()
                || (processes.size() == 1
                        && Objects.requireNonNullElse(processes.get(0).rank(), 0) == 0)) {
            return null;
        }
        boolean ranked =
                some.stream().allMatch(process -> processes.get(process).rank() != null);
        int[] numbers = some.stream()
                .map(process ->
                        ranked ? Objects.requireNonNull(processes.get(process).rank()) : process)
                .distinct()
                .sorted()
                .toArray();
        String noun = ranked ? "rank" : "process";
        return (numbers.length == 1 ? noun : noun + (ranked ? "s" : "es")) + " " + Words.ranges(numbers);
    }
}
