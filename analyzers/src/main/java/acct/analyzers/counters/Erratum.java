package acct.analyzers.counters;

import acct.formats.dataset.CounterSetupRow;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A row of errata.txt.
 *
 * @param events matches {@link acct.formats.notes.counters.EventName#event}
 * @param fixedIn the release of Linux from which it no longer applies
 * @param leaks counts reach the core's other thread, if there is one
 */
record Erratum(
        List<String> cpus,
        String events,
        String text,
        String source,
        @Nullable String fixedIn,
        boolean leaks) {
    static final List<Erratum> ALL = DataFile.read("errata.txt").stream()
            .map(fields -> new Erratum(
                    List.of(DataFile.required(fields, "cpus").split(", ")),
                    DataFile.required(fields, "events"),
                    DataFile.required(fields, "text"),
                    DataFile.required(fields, "source"),
                    fields.get("fixed-in-linux"),
                    fields.containsKey("leaks")))
            .toList();

    boolean appliesTo(Cpu cpu, CounterSetupRow setup, CountedEvent event) {
        String kernel = setup.kernel();
        return cpus.contains(cpu.name())
                && event.parts().event().matches(events)
                && !(leaks && Boolean.FALSE.equals(setup.smt()))
                && !(fixedIn != null && kernel != null && release(kernel) >= release(fixedIn));
    }

    private static int release(String kernel) {
        Matcher parts = Pattern.compile("(\\d{1,3})\\.(\\d{1,3})").matcher(kernel);
        return parts.lookingAt() ? Integer.parseInt(parts.group(1)) * 1000 + Integer.parseInt(parts.group(2)) : 0;
    }
}
