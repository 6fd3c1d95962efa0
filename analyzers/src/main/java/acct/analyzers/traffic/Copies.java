package acct.analyzers.traffic;

import com.carrotsearch.hppc.LongObjectHashMap;

/** Judges each copy by the last one of the same host bytes. */
final class Copies {
    private static final int MOST_REMEMBERED = 1 << 16;
    private static final int MOST_CHAINED = 64;

    /** More than a core can write, so that the host cannot have rewritten the data in less time. */
    private static final long HOST_BYTES_PER_NS = 64;

    private final LongObjectHashMap<Copy> byHostAddress = new LongObjectHashMap<>();
    private final DeviceUse device;
    private final Wastes wastes;
    private final boolean seesHostTime;

    Copies(DeviceUse device, Wastes wastes, boolean seesHostTime) {
        this.device = device;
        this.wastes = wastes;
        this.seesHostTime = seesHostTime;
    }

    void add(long hostAddress, Copy copy) {
        if (byHostAddress.size() >= MOST_REMEMBERED) {
            byHostAddress.clear();
        }
        Copy last = byHostAddress.put(hostAddress, copy);
        boolean same = last != null
                && last.bytes == copy.bytes
                && last.stay.device == copy.stay.device
                && !device.isLent(copy.stay);
        copy.holdsResults = !copy.upload
                && (last == null || !same || !last.stay.equals(copy.stay) || device.mayBeWrittenSince(last));
        if (last != null && same) {
            copy.holdsResults |= last.holdsResults;
            if (!copy.upload) {
                judgeDownload(last, copy);
            } else if (last.stay.equals(copy.stay)) {
                judgeUpdate(last, copy);
            } else {
                judgeNewStay(last, copy);
            }
        }
        Stay stay = copy.stay;
        Copy before = stay.uploads;
        if (copy.upload && before != null && before.chained < MOST_CHAINED && !device.mayBeReadSince(before)) {
            copy.earlierUpload = before;
            copy.chained = before.chained + 1;
        }
        stay.uploads = copy.upload ? copy : null;
    }

    private void judgeDownload(Copy last, Copy copy) {
        // If it goes round again, the next upload counts it.
        if (last.stay.equals(copy.stay)
                && !last.returnsResults
                && !last.mayBeEarly
                && !device.mayBeWrittenSince(last)
                && (last.upload || copy.stay.uploaded < last.tick)) {
            wastes.add(
                    last.upload ? Cause.UNCHANGED_DOWNLOAD : Cause.SECOND_DOWNLOAD,
                    copy,
                    last,
                    device.onlyReadersSince(last));
        }
    }

    private void judgeUpdate(Copy last, Copy copy) {
        if (last.upload && !device.mayBeReadSince(last)) {
            wastes.add(Cause.OVERWRITTEN_UPLOAD, last, copy, device.onlyReadersSince(last));
        } else if (seesHostTime
                && copy.hostNs - last.hostNs < copy.bytes / HOST_BYTES_PER_NS
                && !device.mayBeWrittenSince(last)) {
            // The download is not blamed: the host may have needed a few of its bytes.
            wastes.add(last.upload ? Cause.SECOND_UPDATE : Cause.UPDATE_BACK, copy, last, false);
        }
    }

    private void judgeNewStay(Copy last, Copy copy) {
        if (!last.upload && last.holdsResults && !last.blamed) {
            copy.returnsResults = true;
            wastes.add(Cause.MAPPED_BACK, copy, last, false).add(last);
        } else if (!last.upload || (last.stay.written < last.tick && last.stay.used > last.tick)) {
            wastes.add(Cause.SECOND_MAPPING, copy, last, false).holdsResults |= copy.holdsResults;
        }
    }

    void end(Stay stay, Event event) {
        for (Copy upload = stay.uploads;
                upload != null && !device.mayBeReadSince(upload);
                upload = upload.earlierUpload) {
            if (!upload.blamed) {
                wastes.add(Cause.DROPPED_UPLOAD, upload, event.site, event.seq, device.onlyReadersSince(upload));
            }
        }
        stay.uploads = null;
        device.end(stay);
    }
}
