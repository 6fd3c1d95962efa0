package acct.formats.raw;

import java.io.Serializable;

/**
 * Something that a raw file lacks.
 *
 * @param offset where in the file it shows, or -1
 * @param fromNs operations that began at or after this time may be missing
 * @param description for the user, such as "chunk 7 of thread 0 fails its checksum; 16 KiB are lost"
 */
public record Loss(Kind kind, long offset, long fromNs, String description) implements Serializable {

    public enum Kind {
        /** The process died without an end marker. Nothing that it had begun is missing. */
        UNFINISHED,
        /** The collector stopped early, on a full disk for one, or could not record some calls. */
        STOPPED,
        /** The file is shorter than it was written. */
        CUT,
        /** Bytes inside the file are wrong. */
        DAMAGED
    }
}
