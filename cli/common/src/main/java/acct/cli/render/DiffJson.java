package acct.cli.render;

import acct.analyzers.Place;
import acct.analyzers.Report;
import acct.analyzers.diff.Diff;
import acct.analyzers.diff.DirectiveChange;
import acct.analyzers.diff.FindingChange;
import acct.analyzers.profile.DirectiveProfile;
import acct.analyzers.profile.Profile;
import acct.analyzers.profile.Totals;
import acct.formats.dataset.Names;
import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Two runs compared, for programs; docs/diff.md describes it. */
public final class DiffJson {
    private DiffJson() {}

    public static void write(Diff diff, Report after, List<String> failures, PrintWriter out) throws IOException {
        JsonWriter json = new JsonWriter(out);
        json.setIndent("  ");
        JsonReport ofA = new JsonReport(json, diff.before().run());
        JsonReport ofB = new JsonReport(json, diff.after().run());
        json.beginObject().name("failures");
        ofB.value(failures);
        json.name("caveats");
        ofB.value(diff.caveats());
        write(json.name("a"), diff.before());
        write(json.name("b"), diff.after());
        json.name("findings").beginArray();
        for (FindingChange change : diff.findings()) {
            json.beginObject().name("state").value(Names.of(change.state()));
            json.name("reason")
                    .value(change.reason().isEmpty() ? null : change.reason())
                    .name("finding");
            (change.state().isGone() ? ofA : ofB).write(change.finding());
            json.endObject();
        }
        json.endArray();
        ofB.writeSkipped(after);
        json.name("directives").beginArray();
        for (DirectiveChange change : diff.directives()) {
            json.beginObject().name("state").value(Names.of(change.state()));
            write(json.name("a"), change.before(), diff.before());
            write(json.name("b"), change.after(), diff.after());
            json.endObject();
        }
        json.endArray().endObject();
        out.println();
    }

    private static void write(JsonWriter json, Profile profile) throws IOException {
        json.beginObject().name("processes").value(profile.run().processes().size());
        json.name("modelled").value(profile.isModelled()).name("elapsed_ns").value(profile.spanNs());
        writeTotals(json, profile.totals(), profile);
        json.endObject();
    }

    private static void write(JsonWriter json, @Nullable DirectiveProfile directive, Profile profile)
            throws IOException {
        if (directive == null) {
            json.nullValue();
            return;
        }
        Place place = directive.place();
        json.beginObject().name("file").value(place.file()).name("line").value(place.line());
        json.name("function").value(place.function()).name("text").value(directive.text());
        writeTotals(json, directive.totals(), profile);
        json.endObject();
    }

    private static void writeTotals(JsonWriter json, Totals totals, Profile profile) throws IOException {
        json.name("events").value(totals.events()).name("host_ns").value(totals.hostNs());
        json.name("device_ns").value(profile.hasDeviceTimes() ? Long.valueOf(totals.deviceNs()) : null);
        json.name("upload_bytes")
                .value(totals.uploadBytes())
                .name("download_bytes")
                .value(totals.downloadBytes());
    }
}
