package acct.analyzers.errors;

import acct.analyzers.Place;
import acct.analyzers.Severity;
import acct.analyzers.Words;
import acct.analyzers.errors.Link.Confidence;
import acct.formats.dataset.ErrorRow;
import acct.formats.dataset.ErrorRow.Cause;
import acct.formats.dataset.Names;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Turns a chain into its story: the origin, what followed, and where it was noticed. */
final class Narrator {
    private static final int MOST_CONSEQUENCES = 8;
    private static final int LONGEST_QUOTE = 200;

    private final Trace trace;
    private final Chain chain;
    private final Story story;
    private final Incident origin;

    private Narrator(Trace trace, Chain chain) {
        this.trace = trace;
        this.chain = chain;
        this.story = new Story(trace);
        this.origin = chain.origin();
    }

    /** @param inDepth whether to read the events again for holders and histories */
    static Story tell(Trace trace, Chain chain, boolean inDepth) throws IOException {
        Narrator narrator = new Narrator(trace, chain);
        narrator.tell(inDepth);
        return narrator.story;
    }

    private void tell(boolean inDepth) throws IOException {
        ErrorRow main = origin.main();
        story.evidence.put("cause", Names.of(main.cause()));
        story.count = main.repeats();
        story.hasOwnCause = main.cause().compareTo(Cause.CRASH) <= 0;
        story.message = quote(main);
        switch (main.cause()) {
            case DEVICE_FAULT -> Suspects.explain(story, trace, origin);
            case OUT_OF_MEMORY -> Holders.explain(story, trace, origin, inDepth);
            case MAPPING -> AddressHistory.explain(story, trace, origin, inDepth);
            default -> explainPlainly(main);
        }
        List<Link> background = List.copyOf(story.links.subList(1, story.links.size()));
        story.links.retainAll(List.of(story.links.get(0)));
        addCaller(main);
        addConsequences();
        story.links.addAll(background);
        if (story.links.stream().noneMatch(link -> link.place().role().equals("noticed"))
                && chain.terminal
                && main.cause() != Cause.EXIT) {
            story.links.add(1, Link.certain(origin.place(trace), "noticed", quote(main)));
        }
        if (!Link.isKnown(story.origin())
                && story.origin().line() == null
                && story.links.size() > 1
                && story.links.get(1).place().role().equals("noticed")
                && Link.isKnown(story.links.get(1).place())) {
            Collections.swap(story.links, 0, 1);
        }
        if (chain.doubtfulOrigin != null) {
            story.links.add(Link.of(
                    chain.doubtfulOrigin.place(trace),
                    "possible_origin",
                    "ran out of memory earlier; a smaller request followed",
                    Confidence.POSSIBLE));
        }
        judge();
        addEvidence();
    }

    static String quote(ErrorRow error) {
        String text = error.message().lines().findFirst().orElse("an error without a message");
        return text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text;
    }

    private void explainPlainly(ErrorRow main) throws IOException {
        Place place = origin.place(trace);
        Place directive = main.site() == null ? place : trace.run.place(main.site(), "", "");
        boolean signal = main.source() == ErrorRow.Source.SIGNAL;
        if (signal && main.site() != null && place.equals(trace.place(main)) && isInKernel(main)) {
            story.message = "a kernel on the CPU fails with " + story.message;
            story.links.add(Link.certain(directive, "origin", "runs the kernel"));
            story.links.add(Link.certain(place, "noticed", quote(main)));
            story.why = "the signal came while this directive was running";
            story.fix =
                    "check the kernel's indices and pointers; building with -fsanitize=address finds the first bad access";
            return;
        }
        story.links.add(Link.certain(place, "origin", main.cause() == Cause.EXIT ? "ends the program" : "fails here"));
        if (!directive.key().equals(place.key())) {
            story.links.add(Link.certain(directive, "operation", "was running"));
        }
        if (main.cause() == Cause.EXIT) {
            story.message = "the program ends with " + story.message;
        }
        story.why = "no earlier error accounts for it";
        story.fix = main.cause() == Cause.EXIT
                ? "if that status is not intended, see the program's own output"
                : "start from this place; the JSON output has its callers";
    }

    private boolean isInKernel(ErrorRow error) throws IOException {
        return Boolean.TRUE.equals(trace.process.modelled())
                && PendingWork.kernelsAt(trace, Trace.time(error)).stream()
                        .anyMatch(kernel -> Objects.equals(error.seq(), kernel.seq()));
    }

    /** A frame with no line is of little use without the nearest one that has. */
    private void addCaller(ErrorRow error) {
        if (trace.place(error).line() == null) {
            trace.stack(error).stream()
                    .filter(frame -> frame.line() != null)
                    .findFirst()
                    .ifPresent(frame -> story.links.add(
                            Link.certain(Trace.place(frame), "caller", "is the nearest caller with a known line")));
        }
    }

    /** The last error is where the user noticed; an exit or an abort after it only ends the process. */
    private void addConsequences() throws IOException {
        List<Incident> later = new ArrayList<>(chain.incidents.subList(1, chain.incidents.size()));
        later.removeIf(
                each -> each.cause() == Cause.EXIT || (each.cause() == Cause.ABORT && chain.incidents.size() > 2));
        if (later.isEmpty()) {
            return;
        }
        Incident noticed = later.remove(later.size() - 1);
        story.links.add(Link.of(noticed.place(trace), "noticed", quote(noticed.main()), noticed.confidence));
        addCaller(noticed.main());
        Set<String> said = new HashSet<>(Set.of(noticed.place(trace).key()));
        for (Incident each : later) {
            if (said.size() <= MOST_CONSEQUENCES && said.add(each.place(trace).key())) {
                story.links.add(Link.of(each.place(trace), "consequence", quote(each.main()), each.confidence));
            }
        }
        Incident fault = chain.fault();
        if (fault != null && !fault.equals(origin)) {
            story.links.addAll(Suspects.of(trace, fault));
        }
        if (noticed.cause() != origin.cause() && origin.cause() == Cause.OUT_OF_MEMORY) {
            story.message += ", and the program later fails with \"" + quote(noticed.main()) + "\"";
            story.why += "; nothing replaced that memory, so the later failure likely comes from using it";
        }
    }

    private void judge() {
        boolean faulted = chain.fault() != null;
        if (origin.first().teardown()) {
            story.severity = faulted ? Severity.WARNING : Severity.NOTE;
            story.message = "at teardown: " + story.message;
            if (!faulted) {
                story.why = "it came from an exit handler or a static destructor, after the program's work was done";
                story.fix = "release device resources before main returns";
            }
        } else if (origin.cause() == Cause.EXIT) {
            story.failedAt(Trace.time(origin.first()));
        } else if (chain.terminal || faulted) {
            story.severity = Severity.ERROR;
            story.failedAt(Trace.time(origin.first()));
        } else if (origin.cause() == Cause.OUT_OF_MEMORY && chain.last().cause() != Cause.OUT_OF_MEMORY) {
            story.severity = Severity.WARNING;
        } else {
            story.message += "; the program went on";
            story.fix = "nothing, if the program handles this; otherwise " + story.fix;
        }
    }

    private void addEvidence() {
        List<ErrorRow> rows =
                chain.incidents.stream().flatMap(each -> each.rows.stream()).toList();
        rows.stream()
                .map(ErrorRow::seq)
                .filter(Objects::nonNull)
                .limit(MOST_CONSEQUENCES)
                .forEach(story.seqs::add);
        story.evidence.put(
                "messages",
                rows.stream()
                        .map(ErrorRow::message)
                        .filter(text -> !text.isEmpty())
                        .distinct()
                        .limit(2L * MOST_CONSEQUENCES)
                        .toList());
        Incident fault = chain.fault();
        if (fault != null) {
            long echoes = chain.echoes
                    + fault.rows.stream()
                            .skip(1)
                            .filter(row -> row.cause() != Cause.EXIT)
                            .count();
            story.evidence.put("echoes", echoes);
            story.why += echoes == 0 ? "" : "; the fault echoes in " + Words.count(echoes, "later error");
        }
        story.evidence.put(
                "stack",
                trace.stack(origin.main()).stream()
                        .map(frame -> Link.fields(Trace.place(frame)))
                        .toList());
        if (trace.process.exitStatus() != null) {
            story.evidence.put("exit_status", trace.process.exitStatus());
        }
    }
}
