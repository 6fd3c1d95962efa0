package acct.analyzers.profile;

import acct.formats.dataset.Kind;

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

    void add(EventCursor event) {
        events++;
        hostNs += event.endNs() - event.startNs();
        waitNs += event.kind() == Kind.WAIT ? event.endNs() - event.startNs() : 0;
        uploadBytes += event.uploadBytes();
        downloadBytes += event.downloadBytes();
    }

    void addDeviceTime(boolean kernel, long nanoseconds) {
        kernelNs += kernel ? nanoseconds : 0;
        copyNs += kernel ? 0 : nanoseconds;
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
