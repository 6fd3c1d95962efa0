package acct.analyzers.counters;

import acct.formats.dataset.CounterSetupRow;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A design of CPU, from cpus.txt.
 *
 * @param ids matches {@link acct.formats.dataset.CounterSetupRow#cpuId}
 * @param mostPerCycle instructions, with fused pairs counted as two; 0 if not known
 */
record Cpu(String name, String ids, String brands, int mostPerCycle) {
    static final List<Cpu> ALL = DataFile.read("cpus.txt").stream()
            .map(fields -> new Cpu(
                    DataFile.required(fields, "name"),
                    DataFile.required(fields, "ids"),
                    DataFile.required(fields, "brands"),
                    Integer.parseInt(fields.getOrDefault("most-per-cycle", "0"))))
            .toList();

    /** The one that the user names overrides the one in the trace. */
    static @Nullable Cpu of(CounterSetupRow setup, @Nullable String named) {
        return named != null ? find(named, named) : find(setup.cpuId(), setup.cpu());
    }

    /** The id decides, since hypervisors make brand strings up. A user may give the design's name for either. */
    static @Nullable Cpu find(@Nullable String id, @Nullable String brand) {
        boolean hasId = id != null && id.matches("\\w+-\\d+-\\d+");
        String text = String.valueOf(brand)
                .toLowerCase(Locale.ROOT)
                .replaceAll("\\((r|tm)\\)|\\bcpu\\b", " ")
                .replaceAll("\\s+", " ")
                .strip();
        for (Cpu cpu : ALL) {
            if (hasId ? String.valueOf(id).matches(cpu.ids) : cpu.isCalled(text)) {
                return cpu;
            }
        }
        return null;
    }

    private boolean isCalled(String brand) {
        return brand.replace(" ", "").equalsIgnoreCase(name.replace(" ", ""))
                || Pattern.compile("\\b(" + brands + ")\\b").matcher(brand).find();
    }
}
