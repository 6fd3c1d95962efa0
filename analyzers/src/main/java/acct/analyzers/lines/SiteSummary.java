package acct.analyzers.lines;

import acct.analyzers.Run;
import acct.analyzers.Summary;
import acct.analyzers.Words;
import acct.formats.UserPaths;
import acct.formats.dataset.DirectiveRow;
import acct.formats.dataset.Names;
import acct.formats.dataset.SiteRow;
import acct.formats.dataset.Tables;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** How well the sites were placed, and which directives never ran. */
final class SiteSummary {
    private static final int MOST_NAMED = 5;

    private SiteSummary() {}

    static Summary of(String analyzer, Run run) throws IOException {
        Map<String, Object> data = new LinkedHashMap<>();
        List<String> counts = new ArrayList<>();
        for (SiteRow.Status status : SiteRow.Status.values()) {
            long count =
                    run.sites().stream().filter(site -> site.status() == status).count();
            data.put(Names.of(status), count);
            counts.add(Words.number(count) + " " + Names.of(status));
        }
        List<String> lines =
                new ArrayList<>(List.of(Words.count(run.sites().size(), "site") + ": " + String.join(", ", counts)));
        List<Object> neverRan = new ArrayList<>();
        List<String> named = new ArrayList<>();
        for (DirectiveRow directive : run.dataset().all(Tables.DIRECTIVES)) {
            if (Boolean.FALSE.equals(directive.ran())) {
                neverRan.add(new TreeMap<>(
                        Map.of("file", directive.file(), "line", directive.line(), "directive", directive.name())));
                if (named.size() < MOST_NAMED) {
                    named.add(UserPaths.baseName(directive.file()) + ":" + directive.line());
                }
            }
        }
        if (!neverRan.isEmpty()) {
            lines.add(Words.count(neverRan.size(), "directive") + " never ran: " + String.join(", ", named)
                    + (neverRan.size() > named.size() ? ", ..." : ""));
        }
        data.put("never_ran", neverRan);
        return new Summary(analyzer, lines, data);
    }
}
