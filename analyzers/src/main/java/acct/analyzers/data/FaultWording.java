package acct.analyzers.data;

import acct.analyzers.AccessSites;
import acct.analyzers.Finding;
import acct.analyzers.Place;
import acct.analyzers.Run;
import acct.analyzers.Words;
import acct.analyzers.memory.Access;
import acct.analyzers.memory.Actor;
import acct.analyzers.memory.Flaw;
import acct.formats.dataset.AccessRow.Side;
import acct.formats.dataset.Names;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Puts a fault into words. */
final class FaultWording {
    private final Run run;
    private final AccessSites sites;
    private final FaultGroups.Group group;
    private final Fault fault;
    private final Actor user;
    private final @Nullable String variable;
    private final String data;
    private final Place location;
    private final Map<String, Place> related = new LinkedHashMap<>();

    private record Text(String message, String why, String fix) {}

    FaultWording(Run run, AccessSites sites, FaultGroups.Group group) {
        this.run = run;
        this.sites = sites;
        this.group = group;
        this.fault = group.example;
        this.user = fault.user();
        this.variable = Faults.variable(fault);
        this.data = variable == null ? "data" : "`" + variable + "`";
        String verb = fault.clause() ? "needs " : fault.writes() ? "writes " : "reads ";
        this.location = sites.place(
                user.site(),
                "use",
                verb + Words.bytes(fault.bytes()) + (variable == null ? "" : " of " + data) + on(fault.side()));
    }

    private static String on(Side side) {
        return " on the " + Names.of(side);
    }

    Finding finding() {
        Flaw flaw = fault.flaw();
        relate(user.line(), "access", fault.writes() ? "the write" : "the read");
        Text text = flaw == null ? unmapped() : flaw.isUnset() ? unset(flaw) : stale(flaw);
        group.otherUsers.forEach(site -> relate(site, "consequence", "reads it too"));
        Map<String, Object> evidence = new LinkedHashMap<>();
        evidence.put("memory", Names.of(fault.side()));
        evidence.put("bytes", fault.bytes());
        if (variable != null) {
            evidence.put("variable", variable);
        }
        if (flaw != null) {
            evidence.put("state", Names.of(flaw.type));
        }
        return new Finding(
                fault.check(),
                fault.severity(),
                text.message(),
                group.count,
                group.processes,
                location,
                List.copyOf(related.values()),
                text.why() + (fault.doubt() == null ? "" : ". Not proven: " + fault.doubt()),
                text.fix(),
                evidence,
                new Finding.Example(
                        fault.process(),
                        flaw == null || flaw.by.seq() == user.seq()
                                ? List.of(user.seq())
                                : List.of(flaw.by.seq(), user.seq())));
    }

    private void relate(int site, String role, String label) {
        Place place = site == Access.NO_LINE ? location : sites.place(site, role, label);
        if (!place.key().equals(location.key())) {
            related.putIfAbsent(place.key(), place);
        }
    }

    private String who() {
        String routine = sites.construct(user.site());
        return user.line() != Access.NO_LINE ? "the kernel" : routine.isEmpty() ? "the host" : routine;
    }

    private String seen(Actor actor) {
        return sites.place(actor.site(), "", "").seenFrom(location);
    }

    private String clause(String name) {
        return name + "(" + (variable == null ? "..." : variable) + ")";
    }

    private Text unmapped() {
        if (fault.clause()) {
            return new Text(
                    "`" + sites.construct(user.site()) + "` needs " + data + " that is not all present",
                    "on a GPU the runtime stops the program here",
                    "map all of it first, with `enter data` or a data region, or name only the section that is mapped");
        }
        return new Text(
                "the kernel " + (fault.writes() ? "writes" : "reads") + " memory that is not on the device"
                        + (variable == null ? "" : ", next to " + data),
                "no data clause covers these bytes, so on a GPU the kernel faults or touches other data",
                variable == null
                        ? "name the data with its bounds in a data clause, also where a pointer or a structure's member leads to it"
                        : "widen the section of " + data + " where it is mapped, or correct the index");
    }

    private Text unset(Flaw flaw) {
        relate(flaw.by.site(), "earlier", "maps it without copying it");
        String message = who() + " reads " + data + " that was never set on the device";
        if (flaw.copy == null) {
            return new Text(
                    message,
                    "new device memory holds garbage, and nothing has written these bytes",
                    "use `" + clause("copyin") + "` or `" + clause("copy") + "` at " + seen(flaw.by)
                            + ", or write the bytes first");
        }
        relate(flaw.copy.site(), "copy", "downloads it");
        return new Text(
                message,
                "the download replaced the host's values with device bytes that nothing had written",
                "use `" + clause("copy") + "` at " + seen(flaw.by) + ", or download only the section that is written");
    }

    private Text stale(Flaw flaw) {
        Side writer = fault.side().other();
        String update = run.waitDirective(location, "update " + clause(fault.side() == Side.HOST ? "self" : "device"));
        String message = who() + " reads an old copy of " + data;
        String between = " between " + seen(flaw.by) + " and " + location.seenFrom(location);
        relate(flaw.by.site(), "earlier", flaw.type == Flaw.Type.OVERWRITTEN ? "writes it" : "writes it" + on(writer));
        relate(flaw.by.line(), "earlier-access", "the write");
        if (flaw.copy == null) {
            return new Text(
                    message,
                    "the " + Names.of(writer) + " has changed its own copy, and nothing has brought the change over",
                    "add " + update + between
                            + (fault.side() == Side.HOST ? ", or copy it out where it is unmapped" : ""));
        } else if (flaw.type == Flaw.Type.SNAPSHOT) {
            relate(flaw.copy.site(), "copy", "the last update");
            return new Text(
                    message,
                    "the last update came before the write. This is correct if the older values are the ones wanted",
                    "if not, add " + update + between);
        }
        relate(flaw.copy.site(), "copy", "replaces it with the older copy");
        return new Text(
                message,
                "the newer value was lost to a copy from the other side. This is correct if that is meant to reset it",
                "if not, bring the write over before " + seen(flaw.copy) + ", or copy a smaller section there");
    }
}
