package acct.analyzers.waits;

import acct.analyzers.AccessSites;
import acct.analyzers.Check;
import acct.analyzers.Finding;
import acct.analyzers.Place;
import acct.analyzers.Run;
import acct.analyzers.Severity;
import acct.analyzers.Words;
import acct.analyzers.memory.Access;
import acct.analyzers.memory.Operation;
import acct.analyzers.races.Party;
import acct.analyzers.races.Race;
import acct.analyzers.races.Verdict;
import acct.formats.dataset.DirectiveRow;
import acct.formats.dataset.EventRow;
import acct.formats.dataset.Kind;
import acct.formats.dataset.Names;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Puts the races that one wait would settle into words. */
final class RaceWording {
    private static final Set<String> TAKES_WAIT_CLAUSE = Set.of(
            "parallel",
            "parallel loop",
            "kernels",
            "kernels loop",
            "serial",
            "serial loop",
            "update",
            "enter data",
            "exit data");

    private final Run run;
    private final AccessSites sites;
    private final List<Race> races;
    private final Race.Example example;
    private final Party earlier;
    private final Party later;
    private final Party.OnQueue earlierQueue;
    private final Place location;
    private final @Nullable String uncertainModel;

    /** @param races the most telling first */
    RaceWording(Run run, AccessSites sites, List<Race> races, @Nullable String uncertainModel) {
        this.run = run;
        this.sites = sites;
        this.races = races;
        this.example = races.get(0).example;
        this.earlier = example.earlier();
        this.later = example.later();
        this.earlierQueue = Objects.requireNonNull(earlier.queue());
        this.uncertainModel = uncertainModel;
        this.location = sites.place(later.site(), "later", laterLabel());
    }

    Finding finding() {
        Map<String, Place> related = new LinkedHashMap<>();
        Map<String, Long> counts = new HashMap<>();
        BitSet processes = new BitSet();
        for (Race race : races) {
            Race.Example each = race.example;
            Place first =
                    sites.place(each.earlier().site(), "earlier", label(each.earlier(), each.onHost(), variable(each)));
            Place second = sites.place(
                    each.later().site(),
                    "consequence",
                    label(each.later(), each.onHost(), variable(each)) + "; the same fix settles it");
            related.putIfAbsent(first.role() + first.key(), first);
            if (second.key().equals(location.key())) {
                counts.merge(first.key(), race.count, Long::sum);
            } else {
                related.putIfAbsent(second.role() + second.key(), second);
            }
            processes.or(race.processes);
        }
        relateLine(earlier, "earlier-access", related);
        relateLine(later, "access", related);
        if (example.verdict() == Verdict.CANNOT_TELL && example.doubtfulWait() != Race.NO_SITE) {
            related.put("unseen", sites.place(example.doubtfulWait(), "possible-wait", "may order them"));
        }
        return new Finding(
                Check.QUEUE_RACE,
                example.verdict().severity,
                message(),
                Collections.max(counts.values()),
                processes,
                location,
                List.copyOf(related.values()),
                why(),
                fix(),
                evidence(),
                new Finding.Example(example.process(), List.of(earlier.tick(), later.tick())));
    }

    /** The statement inside a kernel that made the access. */
    private void relateLine(Party access, String role, Map<String, Place> related) {
        if (access.line() != Access.NO_LINE) {
            Place line =
                    sites.place(access.line(), role, access.operation().mayWrite(false) ? "the write" : "the read");
            if (!line.key().equals(sites.place(access.site(), "", "").key())) {
                related.put(role + line.key(), line);
            }
        }
    }

    private String noun(Party access) {
        return access.operation().isMpi()
                ? sites.construct(access.site())
                : access.operation().noun();
    }

    private static @Nullable String variable(Race.Example example) {
        return example.later().variable() != null
                ? example.later().variable()
                : example.earlier().variable();
    }

    private String message() {
        String variable = variable(example);
        String article = earlier.operation().isMpi()
                ? ""
                : earlier.operation().noun().equals(later.operation().noun()) ? "an earlier " : "the ";
        String first = article + noun(earlier);
        if (example.verdict() == Verdict.CANNOT_TELL) {
            return "cannot tell whether the " + later.operation().noun() + " comes after " + first;
        } else if (later.operation() == Operation.UNMAP) {
            return (variable == null ? "the data" : "`" + variable + "`") + " is unmapped before " + first
                    + " is known to have finished";
        }
        if (later.operation().isByHost()) {
            return (later.operation().isMpi() ? "" : "the ") + noun(later) + " " + verb(later, true) + " "
                    + (variable == null ? "the data" : "`" + variable + "`") + " before " + first
                    + " is known to have finished";
        }
        String of = variable == null
                        || later.operation().isKernel()
                        || later.operation().isInKernel()
                ? ""
                : " of `" + variable + "`";
        return "the " + later.operation().noun() + of + " can start before " + first + " has finished";
    }

    private String laterLabel() {
        boolean same = earlier.size() == example.sharedBytes() && later.size() == example.sharedBytes();
        return verb(later, example.onHost())
                + (same ? " the same bytes" : " " + Words.bytes(example.sharedBytes()) + " of them")
                + when(later);
    }

    private String label(Party access, boolean onHost, @Nullable String variable) {
        String name = access.variable() != null ? access.variable() : variable;
        return verb(access, onHost) + " " + Words.bytes(access.size()) + (name == null ? "" : " of `" + name + "`")
                + (onHost ? " in host memory" : "") + when(access);
    }

    private static String verb(Party access, boolean onHost) {
        return switch (access.operation()) {
            case KERNEL -> "may write";
            case KERNEL_READ, KERNEL_LIKELY_READ -> "reads";
            case UNMAP, FREE -> "frees";
            case ATOMIC_STORE -> "atomically writes";
            default -> access.operation().mayWrite(onHost) ? "writes" : "reads";
        };
    }

    private String when(Party access) {
        if (access.operation().isByHost()) {
            return access.queue() != null ? ", until its request completes" : "";
        } else if (access.queue() == null) {
            DirectiveRow region = endsRegion(access) ? run.directive(sites.place(access.site(), "", "")) : null;
            String end = region == null ? "" : " at line " + region.endLine();
            return endsRegion(access) ? " when the region ends" + end : ", synchronously";
        }
        boolean otherDevice = later.queue() != null && !later.queue().device().equals(earlierQueue.device());
        return ", on " + Words.queue(access.queue().number())
                + (otherDevice ? " of device " + access.queue().device().number() : "");
    }

    private boolean endsRegion(Party access) {
        return access.kind() == Kind.EXIT_DATA && sites.construct(access.site()).equals("data");
    }

    private String why() {
        String queue = Words.queue(earlierQueue.number());
        String unordered = earlier.operation().isMpi()
                ? "the buffer is MPI's until a wait or a test has completed the request"
                : later.operation().isByHost()
                        ? (later.operation().isMpi() ? "MPI" : "the host") + " does not wait for " + queue
                        : later.queue() != null
                                ? "nothing makes " + Words.queue(later.queue().number()) + " wait for " + queue
                                        + (later.queue().number() == earlierQueue.number() ? " of another device" : "")
                                : (endsRegion(later)
                                                ? "the end of a data region"
                                                : "a synchronous `" + sites.construct(later.site()) + "`")
                                        + " does not wait for " + queue;
        return unordered
                + switch (example.verdict()) {
                    case PROVEN -> "";
                    case KERNEL ->
                        ". A data clause does not show which bytes a kernel touches: to make sure, build with `acct cc`";
                    case SCALAR_RESULT ->
                        ". Not proven: GCC copies this scalar back, and other compilers make it firstprivate";
                    case ASSUMED_DATA ->
                        ". Not proven: "
                                + (uncertainModel != null
                                        ? uncertainModel
                                        : earlier.operation().isMpi()
                                                        || later.operation().isMpi()
                                                ? "the message may not reach these bytes, or its address may be the other copy's"
                                                : "the data was matched by name, or is in a `declare` or a section with gaps; check that both sides reach the same bytes");
                    case INCOMPLETE -> ". Not proven: " + example.doubt();
                    case CANNOT_TELL ->
                        " in the recording, but a wait that sends no event may; a GCC build, run on any CPU, shows every OpenACC wait";
                    case BLOCKS ->
                        ". This is correct if each queue keeps to its own block, as it seems to; `acct cc` settles it";
                    case LIKELY_READ ->
                        ". This is correct if the kernel only reads the data, as it seems to; `acct cc` settles it";
                    case IMPLICIT_SCALAR -> ". GCC copies a scalar here that other compilers make firstprivate";
                };
    }

    private String fix() {
        if (earlier.operation().isMpi()) {
            return "complete the request, with MPI_Wait for instance, before " + location.seenFrom(location);
        } else if (example.verdict() == Verdict.IMPLICIT_SCALAR) {
            return "name the scalar in a `firstprivate` clause, or if it is a result, " + addWait();
        } else if (example.verdict().severity == Severity.NOTE) {
            return (example.verdict() == Verdict.BLOCKS
                            ? "name each kernel's block in its data clause; if the blocks overlap, "
                            : "if not, ")
                    + addWait();
        }
        DirectiveRow first = run.directive(sites.place(earlier.site(), "", ""));
        boolean variableQueue = first != null && first.text().matches("(?is).*\\basync *\\( *[^\\d ].*");
        if (variableQueue
                && !later.operation().isByHost()
                && later.queue() != null
                && later.queue().device().equals(earlierQueue.device())
                && run.firstSiteAtPlaceOf(earlier.site()) != run.firstSiteAtPlaceOf(later.site())) {
            return "use the same queue as "
                    + sites.place(earlier.site(), "", "").seenFrom(location) + " does for this data, or " + addWait();
        }
        return addWait();
    }

    private String addWait() {
        Set<Long> queues = new TreeSet<>();
        races.forEach(race -> queues.addAll(race.queues));
        boolean all = queues.size() > Race.MOST_QUEUES || queues.contains(EventRow.DEFAULT_QUEUE);
        String wait =
                all ? "wait" : "wait(" + queues.stream().map(String::valueOf).collect(Collectors.joining(", ")) + ")";
        String here = location.seenFrom(location);
        DirectiveRow directive = run.directive(location);
        if (!earlierQueue.device().equals(later.device())) {
            return "add " + run.waitDirective(location, wait) + " while device "
                    + earlierQueue.device().number() + " is current, before " + here;
        } else if (endsRegion(later)) {
            return "add " + run.waitDirective(location, wait) + " before the region ends"
                    + (directive == null ? "" : " at line " + directive.endLine());
        } else if (TAKES_WAIT_CLAUSE.contains(sites.construct(later.site()))) {
            return "add `" + wait + "` to " + here;
        }
        return "add " + run.waitDirective(location, wait) + " before " + here;
    }

    private Map<String, Object> evidence() {
        Map<String, Object> evidence = new LinkedHashMap<>();
        evidence.put("verdict", Names.of(example.verdict()));
        evidence.put("memory", example.onHost() ? "host" : "device");
        evidence.put("bytes", example.sharedBytes());
        String variable = variable(example);
        if (variable != null) {
            evidence.put("variable", variable);
        }
        evidence.put("earlier", side(earlier));
        evidence.put("later", side(later));
        return evidence;
    }

    private static Map<String, Object> side(Party access) {
        Map<String, Object> side = new LinkedHashMap<>();
        side.put("operation", access.operation().noun());
        side.put("seq", access.tick());
        if (access.queue() != null && !access.operation().isMpi()) {
            side.put("queue", access.queue().number());
        }
        return side;
    }
}
