package acct.cli.render;

import acct.analyzers.Check;
import acct.analyzers.Finding;
import acct.analyzers.Place;
import acct.analyzers.Report;
import acct.analyzers.Run;
import acct.analyzers.Skipped;
import acct.analyzers.Summary;
import acct.formats.dataset.HealthRow;
import acct.formats.dataset.Names;
import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A report for programs; docs/findings.md describes it. */
public final class JsonReport {
    private final JsonWriter json;
    private final Run run;

    public JsonReport(JsonWriter json, Run run) {
        this.json = json;
        this.run = run;
    }

    public static void write(Report report, PrintWriter out) throws IOException {
        JsonWriter json = new JsonWriter(out);
        json.setIndent("  ");
        new JsonReport(json, report.run()).write(report);
        out.println();
    }

    public void write(Report report) throws IOException {
        json.beginObject().name("findings").beginArray();
        for (Finding finding : report.findings()) {
            write(finding);
        }
        json.endArray();
        writeSkipped(report);
        json.name("incomplete").beginArray();
        for (HealthRow row : report.incomplete()) {
            json.beginObject().name("problem").value(Names.of(row.problem()));
            json.name("message").value(row.message()).endObject();
        }
        json.endArray();
        json.name("accepted").beginObject();
        json.name("in_source")
                .value(report.acceptedInSource())
                .name("by_baseline")
                .value(report.acceptedByBaseline());
        json.endObject().name("summary").beginObject();
        for (Summary summary : report.summaries()) {
            json.name(summary.analyzer());
            value(summary.data());
        }
        json.endObject().endObject();
    }

    void writeSkipped(Report report) throws IOException {
        json.name("skipped").beginArray();
        for (Skipped skipped : report.skipped()) {
            json.beginObject().name("analyzer").value(skipped.analyzer());
            Check check = skipped.check();
            if (check != null) {
                json.name("check").value(check.id());
            }
            json.name("reason").value(skipped.describe()).name("places").beginArray();
            for (Place place : skipped.places()) {
                write(place);
            }
            json.endArray().endObject();
        }
        json.endArray();
    }

    void write(Finding finding) throws IOException {
        json.beginObject().name("analyzer").value(finding.check().analyzer());
        json.name("check").value(finding.check().id()).name("severity").value(Names.of(finding.severity()));
        json.name("message").value(finding.message()).name("count").value(finding.count());
        json.name("location");
        write(finding.location());
        json.name("related").beginArray();
        for (Place place : finding.related()) {
            write(place);
        }
        json.endArray()
                .name("why")
                .value(finding.why())
                .name("fix")
                .value(finding.fix())
                .name("evidence");
        value(finding.evidence());
        json.name("processes");
        value(finding.processes().stream().boxed().toList());
        Finding.Example example = finding.example();
        if (example != null) {
            json.name("example")
                    .beginObject()
                    .name("process")
                    .value(example.process())
                    .name("seq");
            value(example.seqs());
            json.endObject().name("rows").value(SqlExample.query(finding));
        }
        json.name("fingerprint").value(run.fingerprint(finding)).endObject();
    }

    private void write(Place place) throws IOException {
        json.beginObject().name("role").value(place.role()).name("file").value(place.file());
        json.name("line").value(place.line()).name("function").value(place.function());
        if (place.address() != null) {
            json.name("address").value(place.address());
        }
        json.name("label").value(place.label()).endObject();
    }

    void value(@Nullable Object value) throws IOException {
        if (value instanceof Map<?, ?> map) {
            json.beginObject();
            for (Map.Entry<?, ?> member : map.entrySet()) {
                json.name(String.valueOf(member.getKey()));
                value(member.getValue());
            }
            json.endObject();
        } else if (value instanceof Collection<?> items) {
            json.beginArray();
            for (Object item : items) {
                value(item);
            }
            json.endArray();
        } else if (value instanceof Number number) {
            json.value(number);
        } else if (value instanceof Boolean flag) {
            json.value(flag);
        } else {
            json.value((String) value);
        }
    }
}
