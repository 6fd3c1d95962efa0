package acct.formats.parquet;

import java.nio.ByteBuffer;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/**
 * A page's header, in Thrift's compact protocol. The generated reader of parquet-java runs interpreted for the first
 * thousand pages, and then costs more than decoding them.
 */
final class PageHead {
    private static final int TRUE = 1;
    private static final int FALSE = 2;
    private static final int INT = 5;
    private static final int STRUCT = 12;
    private static final String UNREADABLE = "a page header is unreadable";

    /** By their ids in parquet.thrift, for the PageHeader and for the one structure within it. */
    private final int[] outer = new int[16];

    private final int[] inner = new int[16];

    PageHead(ByteBuffer in) {
        read(in, outer);
    }

    private void read(ByteBuffer in, int[] fields) {
        int id = 0;
        for (int head = in.get() & 0xFF; head != 0; head = in.get() & 0xFF) {
            int type = head & 0xF;
            id += head >>> 4;
            Malformed.unless(head >>> 4 > 0 && id < fields.length, UNREADABLE);
            if (type == INT) {
                fields[id] = (int) BitPacking.getZigzag(in);
            } else if (type == STRUCT && fields == outer) {
                read(in, inner);
            } else {
                Malformed.unless(type == TRUE || type == FALSE, UNREADABLE);
            }
        }
    }

    boolean is(PageType type) {
        return outer[1] == type.getValue();
    }

    int plainBytes() {
        return outer[2];
    }

    int storedBytes() {
        return outer[3];
    }

    int checksum() {
        return outer[4];
    }

    /** Rows, or a dictionary's entries. */
    int count() {
        return inner[1];
    }

    @Nullable
    Encoding encoding() {
        return Encoding.findByValue(inner[2]);
    }

    boolean marksNullsInRuns() {
        return inner[3] == Encoding.RLE.getValue();
    }
}
