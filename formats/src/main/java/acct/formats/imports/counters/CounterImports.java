package acct.formats.imports.counters;

import acct.formats.dataset.ProcessRow;
import acct.formats.imports.input.Importer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the importers of counts have in common. */
final class CounterImports {
    private CounterImports() {}

    static ProcessRow process(int process, @Nullable Integer rank, @Nullable String program, long spanNs, int threads) {
        return new ProcessRow(process, rank, null, null, program, "none", false, null, spanNs, null, threads, 0, 0);
    }

    static Importer.Evidence evidence(String tool, String otherGap, String reason) {
        Map<String, String> gaps = new LinkedHashMap<>();
        gaps.put("events", tool + " holds only counters");
        gaps.put(otherGap, reason);
        return new Importer.Evidence(List.of("counters"), gaps);
    }
}
