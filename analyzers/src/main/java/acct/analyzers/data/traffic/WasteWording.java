package acct.analyzers.data.traffic;

import acct.analyzers.Check;
import acct.analyzers.Finding;
import acct.analyzers.Place;
import acct.analyzers.Run;
import acct.analyzers.Severity;
import acct.analyzers.Words;
import acct.formats.dataset.DirectiveRow;
import acct.formats.dataset.Names;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Puts one waste into words, with the directive to write instead. */
final class WasteWording {
    private static final String UNSEEN_NAMES = "; make sure that no kernel reaches it under another name";

    private final Run run;
    private final Waste waste;
    private final boolean timed;
    private final Place place;
    private final String construct;
    private final String names;
    private final String data;

    WasteWording(Run run, Waste waste, boolean timed) {
        this.run = run;
        this.waste = waste;
        this.timed = timed && waste.ns > 0;
        this.place = run.place(waste.site, "", "");
        this.construct = Objects.requireNonNullElse(run.site(waste.site).construct(), "");
        this.data = waste.variables.isEmpty()
                ? "data"
                : Words.list(
                        waste.variables.stream().map(name -> "`" + name + "`").toList());
        this.names = waste.variables.isEmpty()
                ? "..."
                : waste.variables.stream().map(this::asWritten).collect(Collectors.joining(", "));
    }

    /** With the section that the directive gives it, since a pointer needs one. */
    private String asWritten(String variable) {
        DirectiveRow directive = run.directive(place);
        Matcher section = Pattern.compile(
                        "[(,]\\s*(" + Pattern.quote(variable) + "\\s*(\\[[^\\[\\]]*]|\\([^()]*\\)))",
                        Pattern.CASE_INSENSITIVE)
                .matcher(directive == null ? "" : directive.text());
        return section.find() ? section.group(1) : variable;
    }

    Finding finding() {
        String is = waste.variables.size() > 1 ? " are " : " is ";
        String sure = waste.certain ? "" : UNSEEN_NAMES;
        return switch (waste.cause) {
            case MAPPED_BACK ->
                finding(
                        data + is + "downloaded, unmapped and uploaded again",
                        "uploads it again",
                        "downloads and unmaps it",
                        "nothing keeps it on the device in between; acct does not see whether the host needs it there",
                        around("copy")
                                + "; if the host reads or changes it inside the loop, add an `update` of that part");
            case UPDATE_BACK ->
                finding(
                        data + is + "uploaded right after being downloaded",
                        "uploads it",
                        "downloads it",
                        "no kernel has changed it in between, and the host had no time to rewrite it",
                        "remove this `update`, or name only the part that the host changes");
            case UNCHANGED_DOWNLOAD ->
                finding(
                        data + is + "downloaded unchanged",
                        "downloads it",
                        "uploads it",
                        "no kernel has written it since it was uploaded",
                        dropDownload() + sure);
            case SECOND_DOWNLOAD ->
                finding(
                        data + is + "downloaded again unchanged",
                        "downloads it again",
                        "downloads it",
                        "no kernel has written it since the last download",
                        dropDownload() + sure);
            case SECOND_MAPPING ->
                finding(
                        data + is + "uploaded again for kernels that only read",
                        "uploads it again",
                        "uploads it",
                        "nothing keeps it on the device in between; acct does not see whether the host changes it",
                        around(waste.holdsResults ? "copy" : "copyin")
                                + "; if the host changes it inside the loop, add an `update device` of that part");
            case SECOND_UPDATE ->
                finding(
                        data + is + "uploaded again",
                        "uploads it again",
                        "uploads it",
                        "no kernel has changed it since the last upload, and the host had no time to rewrite it",
                        "move this `update` out of the loop, or name only the part that the host changes");
            case OVERWRITTEN_UPLOAD ->
                finding(
                        data + is + "uploaded and then overwritten",
                        "uploads it",
                        "uploads it again",
                        "nothing on the device reads it in between",
                        dropUpload() + sure);
            case DROPPED_UPLOAD ->
                finding(
                        data + is + "uploaded and never used",
                        "uploads it",
                        "unmaps it",
                        "nothing on the device reads it before it is unmapped",
                        dropUpload() + sure);
            case ALLOCATED_AGAIN ->
                finding(
                        "device memory for " + data + " is allocated again and again",
                        "allocates it",
                        "allocates it too",
                        "the same range was on the device before, and was freed",
                        run.site(waste.site).allocates()
                                ? "allocate it once, before the loop"
                                : "keep it on the device with a `data` region around the loop, such as `create(" + names
                                        + ")` for scratch data; data clauses inside then copy nothing, so write an `update` for each copy that is needed");
            case LEFT_MAPPED ->
                finding(
                        data + is + "still on the device when the program ends",
                        "maps it",
                        "",
                        waste.certain
                                ? "more is left with each pass, so a longer run can fill the device"
                                : "nothing unmaps it, or it was mapped more often than unmapped",
                        run.site(waste.site).allocates()
                                ? "call acc_free after its last use"
                                : "add " + run.waitDirective(place, "exit data delete(" + names + ")")
                                        + " after its last use");
        };
    }

    private String around(String clause) {
        return "put " + run.waitDirective(place, "data " + clause + "(" + names + ")") + " around the loop";
    }

    private boolean updates() {
        return construct.contains("update");
    }

    /** A clause cannot go if some of its runs need it. An `update` in a loop may be needed once. */
    private boolean isAlwaysInVain() {
        return waste.count >= waste.runs
                || (waste.repeats && updates() && waste.count >= waste.runs - waste.processes.cardinality());
    }

    private String sometimes() {
        return "only " + Words.number(waste.count) + " of its " + Words.count(waste.runs, "run")
                + " copied in vain, so make the copy an `update` with an `if` clause";
    }

    private String dropDownload() {
        return !isAlwaysInVain()
                ? sometimes()
                : updates()
                        ? "run this `update` only after a kernel has written the data"
                        : run.site(waste.site).unmapsDynamically()
                                ? "write `delete(" + names + ")` in place of `copyout`"
                                : "write `copyin(" + names + ")` in place of `copy`, or `create` in place of `copyout`";
    }

    private String dropUpload() {
        return !isAlwaysInVain()
                ? sometimes()
                : updates()
                        ? "run this `update` only before a kernel that reads the data"
                        : "write `create(" + names + ")` in place of `copyin`, or `copyout` in place of `copy`";
    }

    private Finding finding(String what, String label, String otherLabel, String why, String fix) {
        Map<String, Object> evidence = new LinkedHashMap<>();
        evidence.put("cause", Names.of(waste.cause));
        evidence.put("variables", List.copyOf(waste.variables));
        evidence.put("bytes", waste.bytes);
        if (timed) {
            evidence.put("measured_ns", waste.ns);
        }
        boolean otherIsLater = waste.cause.check == Check.UNUSED_TRANSFER;
        return new Finding(
                waste.cause.check,
                waste.certain && waste.repeats ? Severity.WARNING : Severity.NOTE,
                what + ": " + Words.bytes(waste.bytes) + (timed ? " in " + Words.duration(waste.ns) : ""),
                waste.count,
                waste.processes,
                run.place(waste.site, "waste", label),
                waste.otherSites.stream()
                        .filter(site -> site != waste.site)
                        .map(site -> run.place(site, otherIsLater ? "later" : "earlier", otherLabel))
                        .toList(),
                why,
                fix,
                evidence,
                waste.example);
    }
}
