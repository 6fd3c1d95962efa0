package acct.cli.render;

import acct.analyzers.Check;
import acct.analyzers.Finding;
import acct.analyzers.Place;
import acct.analyzers.Report;
import acct.analyzers.Skipped;
import acct.formats.UserPaths;
import acct.formats.dataset.Names;
import com.google.gson.GsonBuilder;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A report in SARIF 2.1.0, for code review. */
public final class SarifReport {
    private static final String SCHEMA =
            "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
    private static final String ROOT_ID = "SRCROOT";

    private final Report report;
    private final Path root;

    private SarifReport(Report report, Path root) {
        this.report = report;
        this.root = root;
    }

    public static void write(Report report, @Nullable Path sourceRoot, PrintWriter out) throws IOException {
        Object log = object(
                "$schema",
                SCHEMA,
                "version",
                "2.1.0",
                "runs",
                List.of(new SarifReport(report, root(report, sourceRoot)).run()));
        new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create().toJson(log, out);
        out.println();
    }

    /** The repository around the sources' root or this folder, else the one that holds the findings, else that folder. */
    private static Path root(Report report, @Nullable Path sourceRoot) {
        Path start = UserPaths.absolute(Objects.requireNonNullElse(sourceRoot, Path.of("")));
        Stream<Path> files = report.findings().stream()
                .map(finding -> path(finding.location()))
                .filter(file -> file != null && file.isAbsolute());
        return Stream.concat(Stream.of(start), files)
                .flatMap(path -> Stream.iterate(path, Objects::nonNull, Path::getParent))
                .filter(folder -> Files.exists(folder.resolve(".git")))
                .findFirst()
                .orElse(start);
    }

    private static @Nullable Path path(Place place) {
        return place.file() == null ? null : UserPaths.parse(place.file());
    }

    private Object run() throws IOException {
        List<Object> rules = new ArrayList<>();
        for (Check check : Check.values()) {
            rules.add(rule(check));
        }
        Object driver = object(
                "name", "acct", "version", SarifReport.class.getPackage().getImplementationVersion(), "rules", rules);
        List<Object> notifications =
                report.skipped().stream().map(SarifReport::notification).toList();
        String rootUri = root.toUri().toASCIIString();
        return object(
                "tool", object("driver", driver),
                "originalUriBaseIds", object(ROOT_ID, object("uri", rootUri.endsWith("/") ? rootUri : rootUri + "/")),
                "invocations",
                        List.of(object(
                                "executionSuccessful",
                                report.incomplete().isEmpty(),
                                "toolExecutionNotifications",
                                notifications)),
                "results", report.findings().stream().map(this::result).toList(),
                "properties",
                        object(
                                "acceptedInSource",
                                report.acceptedInSource(),
                                "acceptedByBaseline",
                                report.acceptedByBaseline()));
    }

    private static Object rule(Check check) throws IOException {
        String page = Resources.text("checks/" + check.id() + ".md");
        return object(
                "id", check.id(),
                "shortDescription", object("text", check.summary()),
                "fullDescription", object("text", check.summary()),
                "help", object("text", page, "markdown", "```text\n" + page + "```"),
                "properties", object("tags", List.of(check.analyzer())));
    }

    private static Object notification(Skipped skipped) {
        Check check = skipped.check();
        return object(
                "level",
                "warning",
                "message",
                message("skipped " + (check == null ? skipped.analyzer() : check.id()) + ": " + skipped.describe()),
                "associatedRule",
                check == null ? null : object("id", check.id(), "index", check.ordinal()));
    }

    private Object result(Finding finding) {
        List<Object> related = new ArrayList<>();
        for (Place place : finding.related()) {
            related.add(location(place, related.size() + 1));
        }
        String text = finding.message() + "\nWhy: " + finding.why() + "\nFix: " + finding.fix();
        return object(
                "ruleId", finding.check().id(),
                "ruleIndex", finding.check().ordinal(),
                "level", Names.of(finding.severity()),
                "message", message(text),
                "locations", List.of(location(finding.location(), null)),
                "relatedLocations", related,
                "occurrenceCount", Math.max(1, finding.count()),
                "partialFingerprints", object("acct/v1", report.run().fingerprint(finding)),
                "properties", object("rows", SqlExample.query(finding)));
    }

    private Object location(Place place, @Nullable Integer id) {
        Path file = path(place);
        Integer line = place.line();
        Object region = line == null || line < 1 ? null : object("startLine", line);
        String name = place.function() == null ? place.address() : place.function();
        return object(
                "id",
                id,
                "physicalLocation",
                file == null ? null : object("artifactLocation", artifact(file), "region", region),
                "logicalLocations",
                name == null ? null : List.of(object("name", name, "kind", "function")),
                "message",
                message(place.label().isEmpty() ? place.role() : place.label()));
    }

    /** Only a file outside the root keeps its absolute path. */
    private Object artifact(Path file) {
        Path whole = root.resolve(file).normalize();
        if (!whole.startsWith(root)) {
            return object("uri", whole.toUri().toASCIIString());
        }
        String relative = Path.of("/")
                .resolve(root.relativize(whole))
                .toUri()
                .getRawPath()
                .substring(1);
        // A colon would make the first folder's name a scheme.
        return object("uri", relative.replace(":", "%3A"), "uriBaseId", ROOT_ID);
    }

    /** In SARIF's messages, brackets before a parenthesis make a link, and a number in braces is a placeholder. */
    private static Object message(String text) {
        String unlinked = text.contains("](") ? text.replaceAll("[\\\\\\[\\]]", "\\\\$0") : text;
        return object("text", unlinked.replace("{", "{{").replace("}", "}}"));
    }

    /** From names and values in turn. Gson leaves out the null ones. */
    private static Object object(@Nullable Object... members) {
        Map<String, @Nullable Object> object = new LinkedHashMap<>();
        for (int i = 0; i < members.length; i += 2) {
            object.put(String.valueOf(members[i]), members[i + 1]);
        }
        return object;
    }
}
