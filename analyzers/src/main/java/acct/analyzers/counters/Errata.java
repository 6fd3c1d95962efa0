package acct.analyzers.counters;

import acct.analyzers.Check;
import acct.analyzers.Finding;
import acct.analyzers.Report;
import acct.analyzers.Severity;
import acct.analyzers.Skipped;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Looks a run's counters up in the list of errata. */
final class Errata {
    private final Counts counts;
    private final Map<String, Map<Erratum, BitSet>> byCounter = new LinkedHashMap<>();
    private final BitSet unknownCpus = new BitSet();

    Errata(Counts counts) {
        this.counts = counts;
        for (ProcessTotals totals : counts.totals) {
            for (ProcessTotals.Total total : totals.byName.values()) {
                if (total.event.isOfCpu() && total.tallies.stream().anyMatch(tally -> tally.counted > 0)) {
                    lookUp(totals.process, total.event);
                }
            }
        }
    }

    private void lookUp(int process, CountedEvent event) {
        Cpu cpu = counts.cpu(process);
        if (cpu == null) {
            unknownCpus.set(process);
            return;
        }
        for (Erratum erratum : Erratum.ALL) {
            if (erratum.appliesTo(cpu, Objects.requireNonNull(counts.setups.get(process)), event)) {
                byCounter
                        .computeIfAbsent(event.name(), any -> new LinkedHashMap<>())
                        .computeIfAbsent(erratum, any -> new BitSet())
                        .set(process);
            }
        }
    }

    List<Erratum> of(Tally tally) {
        return byCounter.getOrDefault(tally.event.name(), Map.of()).entrySet().stream()
                .filter(entry -> entry.getValue().intersects(tally.processes))
                .map(Map.Entry::getKey)
                .toList();
    }

    /** After the counts have been compared with their expectations, which outweigh a suspicion. */
    void report(Report report) {
        List<Tally> all = counts.tallies();
        byCounter.forEach((name, errata) -> {
            List<Tally> tallies = all.stream()
                    .filter(tally -> tally.event.name().equals(name) && tally.counted > 0)
                    .toList();
            Tally missed = tallies.stream()
                    .filter(tally -> tally.trust() == Trust.MISMATCH || tally.trust() == Trust.COMPARABLE)
                    .findFirst()
                    .orElse(null);
            if (missed != null || tallies.stream().noneMatch(tally -> tally.trust() == Trust.AS_EXPECTED)) {
                errata.forEach((erratum, processes) -> report.add(
                        finding(erratum, missed != null ? missed : tallies.get(0), missed != null, processes)));
                tallies.stream()
                        .filter(tally -> tally.trust() != Trust.AS_EXPECTED)
                        .forEach(tally -> tally.judge(Trust.SUSPECT));
            }
        });
        if (!unknownCpus.isEmpty()) {
            String brand = counts.brand(unknownCpus.nextSetBit(0));
            report.add(Skipped.of(
                    Check.KNOWN_ERRATUM,
                    brand == null
                            ? "the trace does not name the CPU; give it with --cpu, as in `--cpu \"Xeon E5530\"`"
                            : "acct has no list for the CPU \"" + brand
                                    + "\"; if that name hides the model, give it with --cpu"));
        }
    }

    private Finding finding(Erratum erratum, Tally tally, boolean missed, BitSet processes) {
        String design =
                Objects.requireNonNull(counts.cpu(processes.nextSetBit(0))).name();
        Map<String, Object> evidence = tally.evidence();
        evidence.put("cpu", design);
        evidence.put("source", erratum.source());
        return new Finding(
                Check.KNOWN_ERRATUM,
                missed ? Severity.WARNING : Severity.NOTE,
                tally.event.name() + " may miscount on this CPU (" + design + ")",
                1,
                processes,
                tally.region.place("counted from here"),
                List.of(),
                erratum.text()
                        + (missed
                                ? " The count here does miss its expectation."
                                : " Nothing here shows whether this count is affected.")
                        + " Source: " + erratum.source(),
                CalibrationFit.Quantity.of(tally.event.meaning()) == null
                        ? "try the counter on code whose count you know, with `acct_expect`"
                        : "measure the error with `acct calibrate`, and pass the result to `acct analyze --calibration`",
                evidence,
                null);
    }
}
