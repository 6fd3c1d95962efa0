package acct.cli;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32C;

/** Mends the checksums of a mutated raw file, at the offsets of docs/raw-format.md, so that its records are read. */
final class FuzzChecksums {
    private static final long CHUNK_MAGIC = 0x4b4e484354434189L;
    private static final int STATE_END = 72;
    private static final int CHUNK_HEADER = 64;

    private FuzzChecksums() {}

    /** A file that ends in the byte 0xff is left as it is, so that failing checksums are tried too. */
    static byte[] repair(byte[] input) {
        if (input.length < STATE_END + 8 || input[input.length - 1] == (byte) 0xff) {
            return input;
        }
        ByteBuffer file = ByteBuffer.wrap(input.clone()).order(ByteOrder.LITTLE_ENDIAN);
        sum(file, 12, 16, STATE_END - 16);
        sum(file, STATE_END, STATE_END + 4, file.getInt(STATE_END + 4) - 4);
        for (int chunk = 0; chunk + CHUNK_HEADER <= input.length; chunk += 8) {
            if (file.getLong(chunk) == CHUNK_MAGIC) {
                sum(file, chunk + 8, chunk + 12, 36);
                sum(file, chunk + 52, chunk + CHUNK_HEADER, file.getInt(chunk + 48) & Integer.MAX_VALUE);
            }
        }
        return file.array();
    }

    private static void sum(ByteBuffer file, int at, int from, int length) {
        if (length >= 0 && length <= file.limit() - from) {
            CRC32C checksum = new CRC32C();
            checksum.update(file.slice(from, length));
            file.putInt(at, (int) checksum.getValue());
        }
    }
}
