package acct.analyzers.errors;

import acct.analyzers.Severity;
import acct.formats.dataset.ErrorRow;
import acct.formats.dataset.Names;
import java.util.Iterator;
import java.util.List;

/** What a sanitizer saw. It names the statement itself, which the runtime's later error cannot. */
final class SanitizerStories {
    private static final String BY_SANITIZER = "by_sanitizer";

    private SanitizerStories() {}

    static Story tell(Trace trace, ErrorRow report) {
        Story story = new Story(trace);
        boolean fault = report.cause() == ErrorRow.Cause.DEVICE_FAULT;
        story.message = Narrator.quote(report);
        story.count = report.repeats();
        story.hasOwnCause = true;
        story.links.add(Link.certain(trace.place(report), "origin", fault ? "faults" : "draws the report"));
        story.evidence.put("cause", Names.of(report.cause()));
        story.evidence.put("messages", List.of(report.message()));
        story.evidence.put(BY_SANITIZER, true);
        story.why = "the sanitizer saw it happen";
        if (fault) {
            story.severity = Severity.ERROR;
            story.failedAt(Trace.time(report));
            story.fix = story.message.contains("null pointer")
                    ? "see that the data is on the device, and that each pointer to it is attached"
                    : "check the statement's indices and pointers";
        } else {
            // Copying a structure's padding counts as a read, and a runtime's pool as a leak.
            story.severity = report.teardown() ? Severity.NOTE : Severity.WARNING;
            story.why += ", but cannot tell whether the result depends on it";
            story.fix = "see the report in the log for its addresses and callers";
        }
        story.fix += report.line() == null ? "; building with -gpu=lineinfo or -lineinfo gives the line" : "";
        return story;
    }

    /**
     * A fault that a later call only noticed goes to the first that the sanitizer saw. Another process's is only the likely
     * origin: the sanitizer can write a file of its own, and its lines can lack their rank.
     */
    static void absorbEchoes(List<Story> stories) {
        List<Story> seen = stories.stream()
                .filter(story -> isFault(story) && story.evidence.containsKey(BY_SANITIZER))
                .toList();
        for (Iterator<Story> each = stories.iterator(); each.hasNext() && !seen.isEmpty(); ) {
            Story echo = each.next();
            if (!isFault(echo) || echo.evidence.containsKey(BY_SANITIZER)) {
                continue;
            }
            Story origin = seen.stream()
                    .filter(story -> story.processes.intersects(echo.processes))
                    .findFirst()
                    .orElse(seen.get(0));
            boolean own = origin.processes.intersects(echo.processes);
            if (own || origin.process.rank() == null || echo.process.rank() == null) {
                each.remove();
                echo.links.stream()
                        .filter(link -> link.place().role().equals("noticed") && Link.isKnown(link.place()))
                        .map(link -> new Link(link.place(), own ? Link.Confidence.CERTAIN : Link.Confidence.LIKELY))
                        .filter(link -> !origin.links.contains(link))
                        .forEach(origin.links::add);
            }
        }
    }

    private static boolean isFault(Story story) {
        return Names.of(ErrorRow.Cause.DEVICE_FAULT).equals(story.evidence.get("cause"));
    }
}
