package acct.formats.imports.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import acct.formats.dataset.DeviceWorkRow;
import acct.formats.model.DeviceWork;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An extra record's form in the scratch file. It starts with a negative number, where an operation has its origin's id. */
final class ExtraRecordCodec {
    static final int LONGEST_NAME = 1000;

    /** No record takes more. */
    static final int MOST_BYTES = 3 * LONGEST_NAME + 128;

    private static final int WORK = -1;
    private static final int STREAM_WAIT = -2;
    private static final int RANGE_START = -3;
    private static final int RANGE_END = -4;
    private static final int ERROR = -5;
    private static final List<DeviceWorkRow.Kind> KINDS = List.of(DeviceWorkRow.Kind.values());

    private ExtraRecordCodec() {}

    static void write(ExtraRecord extra, ByteBuffer out) {
        if (extra instanceof ExtraRecord.Work record) {
            DeviceWork work = record.work();
            out.putInt(WORK).putInt(KINDS.indexOf(work.kind));
            out.putLong(work.startNs).putLong(work.endNs).putLong(work.device).putLong(work.stream);
            out.putLong(work.callStartNs)
                    .putLong(work.callEndNs)
                    .putLong(work.bytes)
                    .putLong(work.pageable);
            writeName(work.name, out.putLong(work.blocks).putLong(work.multiprocessors));
        } else if (extra instanceof ExtraRecord.StreamWait wait) {
            out.putInt(STREAM_WAIT).putLong(wait.startNs()).putLong(wait.waitingStream());
            out.putLong(wait.awaitedStream()).putLong(wait.awaitedUpToNs());
        } else if (extra instanceof ExtraRecord.RangeStart range) {
            writeName(
                    range.name(),
                    out.putInt(RANGE_START)
                            .putLong(range.id())
                            .putLong(range.thread())
                            .putLong(range.startNs()));
        } else if (extra instanceof ExtraRecord.RangeEnd range) {
            out.putInt(RANGE_END).putLong(range.id()).putLong(range.endNs());
        } else if (extra instanceof ExtraRecord.ErrorMark mark) {
            out.putInt(ERROR).putInt(mark.error());
        }
    }

    static ExtraRecord read(int tag, ByteBuffer in) {
        return switch (tag) {
            case WORK -> new ExtraRecord.Work(readWork(in));
            case STREAM_WAIT -> new ExtraRecord.StreamWait(in.getLong(), in.getLong(), in.getLong(), in.getLong());
            case RANGE_START -> new ExtraRecord.RangeStart(in.getLong(), in.getLong(), in.getLong(), readName(in));
            case RANGE_END -> new ExtraRecord.RangeEnd(in.getLong(), in.getLong());
            default -> new ExtraRecord.ErrorMark(in.getInt());
        };
    }

    private static DeviceWork readWork(ByteBuffer in) {
        DeviceWork work = new DeviceWork(KINDS.get(in.getInt()));
        work.startNs = in.getLong();
        work.endNs = in.getLong();
        work.device = in.getLong();
        work.stream = in.getLong();
        work.callStartNs = in.getLong();
        work.callEndNs = in.getLong();
        work.bytes = in.getLong();
        work.pageable = in.getLong();
        work.blocks = in.getLong();
        work.multiprocessors = in.getLong();
        work.name = readName(in);
        return work;
    }

    private static void writeName(@Nullable String name, ByteBuffer out) {
        byte[] bytes = (name == null ? "" : name.substring(0, Math.min(name.length(), LONGEST_NAME))).getBytes(UTF_8);
        out.putInt(bytes.length).put(bytes);
    }

    private static @Nullable String readName(ByteBuffer in) {
        byte[] bytes = new byte[in.getInt()];
        in.get(bytes);
        return bytes.length == 0 ? null : new String(bytes, UTF_8);
    }
}
