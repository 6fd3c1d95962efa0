package acct.analyzers.data.traffic;

import acct.analyzers.Check;
import acct.analyzers.DataReach;
import acct.analyzers.Report;
import acct.analyzers.Run;
import acct.analyzers.Summary;
import acct.analyzers.Words;
import acct.formats.dataset.HealthRow;
import acct.formats.dataset.ProcessRow;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The checks of the `data` analyzer that find needless copies and allocations, and its summary of device memory. */
public final class Traffic {
    private static final List<Check> OF_COPIES =
            List.of(Check.ROUND_TRIP, Check.DUPLICATE_TRANSFER, Check.UNUSED_TRANSFER);
    private static final List<Check> OF_MEMORY = List.of(Check.REPEATED_ALLOCATION, Check.LEAKED_MAPPING);

    private final Run run;
    private final Report report;
    private final Map<Long, Waste> wastes = new TreeMap<>();
    private final long[] bytes = new long[2];
    private final long[] ns = new long[2];
    private final BitSet unended = new BitSet();
    private boolean timed = true;
    private boolean modelled;
    private long peakBytes;
    private int peakSite;
    private int peakProcess;

    private Traffic(Run run, Report report) {
        this.run = run;
        this.report = report;
    }

    /** With {@code unified} memory the host and the device share one copy of each byte. */
    public static void analyze(Report report, boolean unified) throws IOException {
        Run run = report.run();
        Traffic traffic = new Traffic(run, report);
        List<ProcessRow> processes = new ArrayList<>();
        String obstacle = unified
                ? "with unified memory, data clauses neither copy nor allocate"
                : "the recording has no OpenACC events";
        for (ProcessRow process : unified ? List.<ProcessRow>of() : run.processes()) {
            if (run.health(process.process()).stream().anyMatch(row -> row.problem() == HealthRow.Problem.NO_QUEUES)) {
                obstacle = "the runtime does not show its data clauses";
            } else if (process.events() > 0) {
                processes.add(process);
            }
        }
        if (processes.isEmpty()) {
            traffic.skip(OF_COPIES, obstacle);
            traffic.skip(OF_MEMORY, obstacle);
            return;
        }
        boolean indirect = new DataReach(run).isIndirect();
        report.replay(processes, new ProcessTraffic.Task(indirect, DeviceUse.wordsInKernels(run)), traffic::add);
        report.afterReplay(() -> traffic.finish(indirect));
    }

    private void add(ProcessTraffic moved) {
        int process = moved.process.process();
        unended.set(process, !moved.endsWell());
        if (moved.skipsLentData) {
            skip(OF_COPIES, "data whose device address the program holds was not judged, as a library may use it");
        }
        moved.wastes.forEach((key, waste) -> wastes.merge(key, waste, Waste::merge));
        for (int way = 0; way < bytes.length; way++) {
            bytes[way] += moved.bytes[way];
            ns[way] += moved.ns[way];
        }
        timed &= moved.timed;
        modelled |= moved.process.modelled();
        if (moved.peakBytes > peakBytes) {
            peakBytes = moved.peakBytes;
            peakSite = moved.peakSite;
            peakProcess = process;
        }
    }

    private void skip(List<Check> checks, String reason) {
        report.skip(checks, reason, List.of());
    }

    private void finish(boolean indirect) {
        if (indirect && bytes[1] >= TrafficListener.LEAST_BYTES) {
            skip(
                    List.of(Check.UNUSED_TRANSFER),
                    "kernels may reach data that their clauses do not list, so each was taken to read and write all");
        }
        Wastes.joinLoops(wastes).forEach(waste -> report.add(new WasteWording(run, waste, timed).finding()));
        if (!unended.isEmpty()) {
            String which = run.describe(unended);
            skip(
                    List.of(Check.LEAKED_MAPPING),
                    "the recording" + (which == null ? "" : " of " + which) + " is not whole up to exit status 0");
        }
        Map<String, Object> data = new LinkedHashMap<>();
        List<String> lines = new ArrayList<>();
        lines.add(moved(1, "upload", data) + " and " + moved(0, "download", data)
                + (modelled ? ", as a discrete GPU would have it" : ""));
        data.put("peak_device_bytes", peakBytes);
        if (peakBytes > 0) {
            BitSet process = new BitSet();
            process.set(peakProcess);
            String which = run.describe(process);
            lines.add("peak device memory: " + Words.bytes(peakBytes) + " mapped, reached at "
                    + run.place(peakSite, "", "").name()
                    + (which == null ? "" : " in " + which));
            data.put("peak_site", peakSite);
        }
        report.add(new Summary("data", lines, data));
    }

    private String moved(int way, String name, Map<String, Object> data) {
        data.put(name + "_bytes", bytes[way]);
        if (timed) {
            data.put(name + "_ns", ns[way]);
        }
        return Words.bytes(bytes[way]) + " " + name + "ed" + (timed ? " in " + Words.duration(ns[way]) : "");
    }
}
