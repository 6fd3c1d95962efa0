package acct.formats.raw;

import acct.formats.Signals;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Finds a file's chunks, verifies them, and notes its sites and what it lacks. */
final class ChunkScan {
    /** More than this many losses are summed up in one. */
    private static final int MAX_LOSSES = 100;

    /** The readable chunks, by thread and index. */
    final TreeMap<Long, Chunk> chunks = new TreeMap<>();

    final Map<SiteDefinition, Shape> examples = new LinkedHashMap<>();

    final Set<Note.Topic> topics = EnumSet.noneOf(Note.Topic.class);
    final Set<CodeAddress> noteCode = new LinkedHashSet<>();

    private final List<Loss> losses = new ArrayList<>();
    private final Records records = new Records(new Definitions(examples));
    private final FileHeader header;
    private final FileChannel file;
    private final long size;
    private final ByteBuffer buffer = ByteBuffer.allocate(65536).order(ByteOrder.LITTLE_ENDIAN);

    /** When the last chunk found was opened. Chunks lie in that order, unless they went through a spool. */
    private long lastOpenedNs;

    ChunkScan(FileHeader header, FileChannel file, long size, @Nullable FileChannel spool) throws IOException {
        this.header = header;
        this.file = file;
        // A process may die in the middle of adding a chunk, which counts only once the header says so.
        this.size =
                header.state() == null ? size : Math.min(size, header.state().length());
        if (header.state() == null || header.identity() == null) {
            lose(Loss.Kind.DAMAGED, 0, 0, "the header fails its checksum; what it says of the process is lost");
        }
        scanFile();
        if (spool != null) {
            scanSpool(spool);
        }
        if (header.state() != null) {
            compareWith(header.state(), spool != null);
        }
    }

    List<Loss> losses() {
        return List.copyOf(losses);
    }

    /** One linear map serves the whole process; the latest anchor gives it best. */
    double nsPerTick() {
        FileHeader.State state = header.state();
        long ticks = state == null ? 0 : state.ticks();
        long ns = state == null ? 0 : state.ns();
        for (Chunk chunk : chunks.values()) {
            if (chunk.ticks() > ticks) {
                ticks = chunk.ticks();
                ns = chunk.ns();
            }
        }
        return ticks > 0 && ns > 0 ? (double) ns / (double) ticks : 1;
    }

    private void scanFile() throws IOException {
        long next = header.identityOrUnknown().end();
        // An open chunk may end in half a record, and a damaged header hides where its strings end.
        long excusedUntil = header.identity() == null ? Long.MAX_VALUE : 0;
        long damage = -1;
        while ((next = skipZeros(next)) < size) {
            Chunk chunk = buffer.getLong(buffer.position()) == Format.CHUNK_MAGIC ? Chunk.read(file, next) : null;
            if (chunk == null) {
                damage = damage < 0 && next >= excusedUntil ? next : damage;
                next += Long.BYTES;
                buffer.position(buffer.position() + Long.BYTES);
                continue;
            }
            noteDamage(damage, next);
            damage = -1;
            lastOpenedNs = header.identityOrUnknown().spool() == null ? chunk.ns() : 0;
            boolean whole = take(chunk, size);
            excusedUntil = chunk.sealed() ? chunk.end() : chunk.offset() + chunk.capacity();
            // A length that no checksum confirms must not hide the chunks that follow.
            next = whole ? (chunk.start() + chunk.checked() + 7) & -8 : chunk.start();
            buffer.limit(0);
        }
        if (damage >= 0 && size - damage >= Chunk.HEADER_SIZE) {
            noteDamage(damage, size);
        }
    }

    /** The offset of the next word that is not zero, with the buffer positioned at it; or the size. */
    private long skipZeros(long from) throws IOException {
        for (long offset = from; offset < size; offset += Long.BYTES) {
            if (offset == header.identityOrUnknown().end() || buffer.remaining() < Long.BYTES) {
                Bytes.fill(file, offset, buffer.clear().limit(8192)).flip();
            }
            if (buffer.remaining() < Long.BYTES) {
                break;
            }
            if (buffer.getLong(buffer.position()) != 0) {
                return offset;
            }
            buffer.position(buffer.position() + Long.BYTES);
        }
        return size;
    }

    private void noteDamage(long from, long to) {
        if (from >= 0) {
            lose(Loss.Kind.DAMAGED, from, lastOpenedNs, (to - from) + " bytes belong to no readable chunk");
        }
    }

    private void scanSpool(FileChannel spool) throws IOException {
        long spoolSize = spool.size();
        for (long offset = Format.MAX_CHUNK; offset < spoolSize; offset += Format.MAX_CHUNK) {
            Chunk chunk = Chunk.read(spool, offset);
            if (chunk != null) {
                take(chunk, spoolSize);
            }
        }
    }

    private static long key(Chunk chunk) {
        return (long) chunk.thread() << 32 | chunk.index();
    }

    /** True if the bytes that have a checksum are all there, and pass it. */
    private boolean take(Chunk found, long fileSize) throws IOException {
        boolean cut = found.end() > fileSize;
        Chunk chunk = cut ? found.cutTo((int) (fileSize - found.start())) : found;
        boolean checkable = found.start() + found.checked() <= fileSize;
        boolean fileIsWhole = header.state() != null && header.state().length() <= size;
        if (checkable ? !passesChecksum(found) : fileIsWhole) {
            String what = found.name() + " fails its checksum; " + found.length() + " bytes are lost";
            lose(Loss.Kind.DAMAGED, found.offset(), found.ns(), what);
            return false;
        }
        if (!parses(chunk)) {
            chunk = chunk.cutTo(records.soundLength());
            if (!cut) {
                String what = found.name() + " has an unreadable record; " + (found.length() - chunk.length())
                        + " bytes are lost";
                lose(Loss.Kind.DAMAGED, chunk.end(), found.ns(), what);
            }
        }
        Chunk copy = chunks.get(key(chunk));
        if (copy == null || copy.length() < chunk.length()) {
            chunks.put(key(chunk), chunk);
        }
        return checkable;
    }

    private boolean passesChecksum(Chunk chunk) throws IOException {
        CRC32C crc = new CRC32C();
        for (int done = 0; done < chunk.checked(); done += buffer.capacity()) {
            buffer.clear().limit(Math.min(buffer.capacity(), chunk.checked() - done));
            crc.update(Bytes.fill(chunk.file(), chunk.start() + done, buffer).flip());
        }
        return (int) crc.getValue() == chunk.checksum();
    }

    /** Where a checksum vouches for the bytes, it is enough to look for sites. */
    private boolean parses(Chunk chunk) throws IOException {
        boolean vouchedFor = chunk.checked() == chunk.length();
        records.start(vouchedFor ? chunk.upToLastSite() : chunk, vouchedFor);
        try {
            for (Records.Step step = records.next(); step != Records.Step.CHUNK_END; step = records.next()) {
                if (!vouchedFor && step == Records.Step.BEGIN) {
                    records.definitions.shape(records.shapeId);
                } else if (step == Records.Step.NOTE && records.note != null) {
                    topics.add(records.note.topic);
                    records.note.code.stream().filter(Objects::nonNull).forEach(noteCode::add);
                }
            }
            return true;
        } catch (MalformedException e) {
            return false;
        }
    }

    private void compareWith(FileHeader.State state, boolean hasSpool) {
        FileHeader.Identity identity = header.identityOrUnknown();
        long missing = state.chunks() - chunks.size();
        if (size < state.length()) {
            String what = "the file ends after " + size + " of " + state.length() + " bytes; copy or record it again";
            lose(Loss.Kind.CUT, size, lastOpenedNs, what);
        } else if (missing > 0 && identity.spool() != null && !hasSpool && state.exitStatus() == null) {
            String what = "the last operations are in " + identity.spool() + " on " + identity.host()
                    + "; convert there, or copy that file beside this one";
            lose(Loss.Kind.CUT, size, earliestLastChunkNs(state), what);
        } else if (missing > 0 && losses.isEmpty()) {
            lose(Loss.Kind.DAMAGED, -1, 0, missing + " of " + state.chunks() + " chunks are missing");
        }
        if (state.stopReason() != 0) {
            String what = "the recording stopped early: " + StopReason.phrase(state.stopReason());
            losses.add(new Loss(Loss.Kind.STOPPED, -1, state.stopNs(), what));
        }
        if (state.leftOut() > 0) {
            String what = (state.exitStatus() == null ? "at least " : "") + state.leftOut()
                    + " of the program's OpenACC calls came while another had not returned (as from a signal handler),"
                    + " and could not be recorded";
            losses.add(new Loss(Loss.Kind.STOPPED, -1, state.stopNs(), what));
        }
        if (state.exitStatus() == null && !header.describe(false).isStatic()) {
            Integer signal = state.signal();
            String what = "the process did not exit: "
                    + (signal != null
                            ? Signals.name(signal) + " ended the run"
                            : "it crashed, was killed, called exec, or is still running");
            losses.add(new Loss(Loss.Kind.UNFINISHED, -1, Long.MAX_VALUE, what));
        }
    }

    /** Every thread is complete up to this time. */
    private long earliestLastChunkNs(FileHeader.State state) {
        Map<Integer, Long> lastByThread = new TreeMap<>();
        for (Chunk chunk : chunks.values()) {
            lastByThread.put(chunk.thread(), chunk.ns());
        }
        return lastByThread.isEmpty() || lastByThread.size() < state.threads()
                ? 0
                : Collections.min(lastByThread.values());
    }

    private void lose(Loss.Kind kind, long offset, long fromNs, String description) {
        if (losses.size() < MAX_LOSSES) {
            losses.add(new Loss(kind, offset, fromNs, description));
        } else if (losses.size() == MAX_LOSSES) {
            losses.add(new Loss(kind, offset, 0, "more is lost from here on"));
        }
    }
}
