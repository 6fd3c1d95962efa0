package acct.analyzers.profile;

import acct.analyzers.memory.Operation;
import acct.analyzers.replay.Event;
import acct.analyzers.replay.TimedWork;
import acct.formats.dataset.Kind;
import java.io.IOException;

/** What some events cost: those of a directive, a process or a run. */
public final class Totals {
    private long events;
    private long hostNs;
    private long waitNs;
    private long kernelNs;
    private long copyNs;
    private long criticalNs;
    private long uploadBytes;
    private long downloadBytes;

    void add(Event event) throws IOException {
        long ns = Math.max(0, event.time().durationNs);
        events++;
        hostNs += ns;
        waitNs += event.kind == Kind.WAIT ? ns : 0;
        uploadBytes += event.bytes(Operation.UPLOAD);
        downloadBytes += event.bytes(Operation.DOWNLOAD);
        for (int i = 0; i < event.work.size(); i++) {
            TimedWork work = event.work.get(i);
            kernelNs += work.isKernel() ? work.durationNs() : 0;
            copyNs += work.isKernel() ? 0 : work.durationNs();
        }
    }

    void addCriticalTime(long nanoseconds) {
        criticalNs += nanoseconds;
    }

    void add(Totals other) {
        criticalNs += other.criticalNs;
        events += other.events;
        hostNs += other.hostNs;
        waitNs += other.waitNs;
        kernelNs += other.kernelNs;
        copyNs += other.copyNs;
        uploadBytes += other.uploadBytes;
        downloadBytes += other.downloadBytes;
    }

    public long events() {
        return events;
    }

    /** The time that host threads spent in the events. */
    public long hostNs() {
        return hostNs;
    }

    /** The part of it that was spent in wait directives and routines. */
    public long waitNs() {
        return waitNs;
    }

    public long kernelNs() {
        return kernelNs;
    }

    public long copyNs() {
        return copyNs;
    }

    /** Means something only if {@link Profile#hasDeviceTimes}. */
    public long deviceNs() {
        return kernelNs + copyNs;
    }

    /** The time on the critical path, with that of the host code just before the events. */
    public long criticalNs() {
        return criticalNs;
    }

    public long uploadBytes() {
        return uploadBytes;
    }

    public long downloadBytes() {
        return downloadBytes;
    }

    public long bytes() {
        return uploadBytes + downloadBytes;
    }
}
