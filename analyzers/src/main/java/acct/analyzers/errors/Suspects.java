package acct.analyzers.errors;

import static acct.formats.parquet.Column.NULL;

import acct.analyzers.Place;
import acct.analyzers.Run;
import acct.analyzers.Words;
import acct.analyzers.errors.Link.Confidence;
import acct.analyzers.replay.CudaCall;
import acct.formats.dataset.DirectiveRow;
import acct.formats.dataset.ErrorRow;
import acct.formats.symbols.Symbols;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Explains a fault on the device. Any kernel that was not known to have finished can be its cause. */
final class Suspects {
    private static final int MOST_LISTED = 100;
    private static final String PINPOINT = "record again with `acct record --pinpoint` to name the kernel";

    private Suspects() {}

    static void explain(Story story, Trace trace, Incident fault) throws IOException {

        List<Link> suspects = of(trace, fault);
        Link noticed = Link.certain(fault.place(trace), "noticed", Narrator.quote(fault.main()));
        ErrorRow named = trace.rows.stream()
                .filter(row -> row.cause() == ErrorRow.Cause.FAULTING_KERNEL)
                .findFirst()
                .orElse(null);
        Place culprit = named == null ? null : culprit(trace.place(named), suspects, trace.run);
        story.fix = "check the kernel's indices and pointers";
        if (named != null && culprit != null && (culprit.line() != null || suspects.isEmpty())) {
            String kernel = Symbols.readable(String.valueOf(named.name()));
            story.message = "kernel " + kernel + " faults on the device";
            story.links.add(Link.certain(culprit, "origin", "faults"));
            story.why = "the driver's dump names this kernel";
            story.evidence.put("kernel", kernel);
            suspects = List.of(story.links.get(0));
        } else if (suspects.isEmpty()) {
            story.message = "a kernel faults on the device, and its origin is unknown";
            story.links.add(Link.of(
                    noticed.place(),
                    "noticed",
                    "only notices it: " + noticed.place().label(),
                    Confidence.CERTAIN));
            story.why = "a fault shows at a later call, and the trace has no launch that was pending";
            story.fix = PINPOINT;
        } else if (suspects.size() == 1) {
            story.message = "a kernel faults on the device";
            story.links.add(Link.of(
                    suspects.get(0).place(), "origin", suspects.get(0).place().label(), Confidence.LIKELY));
            story.why = "it is the only recorded kernel that was not known to have finished";
        } else {
            story.message = "one of " + suspects.size() + " kernels faults on the device";
            story.links.addAll(suspects);
            story.why =
                    "a fault shows at a later call, so each kernel that was not known to have finished is as much a suspect as the others";
            story.fix = named == null
                    ? PINPOINT
                    : "look for the kernel " + named.name() + ", which the driver's dump names";
        }
        if (!story.origin().role().equals("noticed") && Link.isKnown(noticed.place())) {
            story.links.add(Math.min(story.links.size(), 4), noticed);
        }
        story.evidence.put(
                "suspects",
                suspects.stream().map(link -> Link.fields(link.place())).toList());
    }

    /** A kernel's own line is somewhere in its directive. */
    private static Place culprit(Place kernel, List<Link> suspects, Run run) {
        Integer line = kernel.line();
        for (Link suspect : suspects) {
            DirectiveRow directive = run.directive(suspect.place());
            if (line != null
                    && directive != null
                    && directive.file().equals(kernel.file())
                    && directive.line() <= line
                    && line <= directive.lastLine()) {
                return suspect.place();
            }
        }
        return kernel;
    }

    /** One for each line, from the oldest launch. */
    static List<Link> of(Trace trace, Incident fault) throws IOException {
        return pendingAt(trace, Trace.time(fault.first()), "suspect");
    }

    static List<Link> pendingAt(Trace trace, long timeNs, String role) throws IOException {
        Map<String, Link> byLine = new LinkedHashMap<>();
        for (PendingWork.Kernel kernel : PendingWork.kernelsAt(trace, timeNs)) {
            Place place = trace.run.place(kernel.site(), "", "");
            String label = kernel.queue() == NULL ? "was running" : "was pending on " + Words.queue(kernel.queue());
            byLine.merge(place.key(), Link.of(place, role, label, Confidence.POSSIBLE), (first, again) -> first);
        }
        for (CudaCall launch : PendingWork.launchesAt(trace, timeNs)) {
            Place place = Link.placeOf(launch);
            String label = (launch.kernel() == null ? "a graph" : Symbols.readable(launch.kernel())) + " was pending";
            byLine.putIfAbsent(place.key() + launch.kernel(), Link.of(place, role, label, Confidence.POSSIBLE));
        }
        return byLine.values().stream().limit(MOST_LISTED).toList();
    }
}
