package acct.analyzers.data.traffic;

import acct.analyzers.ordering.Fingerprint;
import acct.analyzers.replay.Event;
import com.carrotsearch.hppc.LongObjectHashMap;

/** Judges each copy by the last one of the same host bytes. */
final class TransferChecks {
    private static final int MOST_REMEMBERED = 1 << 16;
    private static final int MOST_CHAINED = 64;

    /** More than a core can write, so that the host cannot have rewritten the data in less time. */
    private static final long HOST_BYTES_PER_NS = 64;

    private final LongObjectHashMap<Transfer> byHostAddress = new LongObjectHashMap<>();
    private final DeviceUse device;
    private final Wastes wastes;
    private final boolean seesHostTime;

    /** Since the last fingerprint: whether a verdict rested on a time, and the oldest upload that a chain led to. */
    private boolean askedTime;

    private long oldestChained = Long.MAX_VALUE;

    TransferChecks(DeviceUse device, Wastes wastes, boolean seesHostTime) {
        this.device = device;
        this.wastes = wastes;
        this.seesHostTime = seesHostTime;
    }

    void add(long hostAddress, Transfer copy) {
        if (byHostAddress.size() >= MOST_REMEMBERED) {
            byHostAddress.clear();
        }
        Transfer last = byHostAddress.put(hostAddress, copy);
        boolean same = last != null
                && last.bytes == copy.bytes
                && last.data.mapping.device == copy.data.mapping.device
                && !device.isLent(copy.data);
        copy.holdsResults = !copy.upload
                && (last == null || !same || !last.data.equals(copy.data) || device.mayBeWrittenSince(last));
        if (last != null && same) {
            copy.holdsResults |= last.holdsResults;
            if (!copy.upload) {
                judgeDownload(last, copy);
            } else if (last.data.equals(copy.data)) {
                judgeUpdate(last, copy);
            } else {
                judgeNewMapping(last, copy);
            }
        }
        MappingUse data = copy.data;
        Transfer before = data.uploads;
        if (copy.upload && before != null && before.chained < MOST_CHAINED && !device.mayBeReadSince(before)) {
            copy.earlierUpload = before;
            copy.chained = before.chained + 1;
            copy.chainStart = before.chainStart;
            oldestChained = Math.min(oldestChained, copy.chainStart);
        }
        data.uploads = copy.upload ? copy : null;
    }

    private void judgeDownload(Transfer last, Transfer copy) {
        // If it goes round again, the next upload counts it.
        if (last.data.equals(copy.data)
                && !last.returnsResults
                && !last.mayBeEarly
                && !device.mayBeWrittenSince(last)
                && (last.upload || copy.data.uploaded < last.tick)) {
            wastes.add(
                    last.upload ? Cause.UNCHANGED_DOWNLOAD : Cause.SECOND_DOWNLOAD,
                    copy,
                    last,
                    device.onlyReadersSince(last));
        }
    }

    private void judgeUpdate(Transfer last, Transfer copy) {
        if (last.upload && !device.mayBeReadSince(last)) {
            wastes.add(Cause.OVERWRITTEN_UPLOAD, last, copy, device.onlyReadersSince(last));
        } else if (seesHostTime && !device.mayBeWrittenSince(last)) {
            askedTime = true;
            if (copy.hostNs - last.hostNs < copy.bytes / HOST_BYTES_PER_NS) {
                // The download is not blamed: the host may have needed a few of its bytes.
                wastes.add(last.upload ? Cause.SECOND_UPDATE : Cause.UPDATE_BACK, copy, last, false);
            }
        }
    }

    private void judgeNewMapping(Transfer last, Transfer copy) {
        if (!last.upload && last.holdsResults && !last.blamed) {
            copy.returnsResults = true;
            wastes.add(Cause.MAPPED_BACK, copy, last, false).add(last, wastes.times);
        } else if (!last.upload || (last.data.written < last.tick && last.data.used > last.tick)) {
            wastes.add(Cause.SECOND_MAPPING, copy, last, false).holdsResults |= copy.holdsResults;
        }
    }

    void describe(Fingerprint state) {
        state.require(!askedTime && oldestChained >= state.iterationStart());
        askedTime = false;
        oldestChained = Long.MAX_VALUE;
    }

    void end(MappingUse data, Event event) {
        for (Transfer upload = data.uploads;
                upload != null && !device.mayBeReadSince(upload);
                upload = upload.earlierUpload) {
            if (!upload.blamed) {
                wastes.add(Cause.DROPPED_UPLOAD, upload, event.site, event.seq, device.onlyReadersSince(upload));
            }
        }
        data.uploads = null;
        device.end(data);
    }
}
