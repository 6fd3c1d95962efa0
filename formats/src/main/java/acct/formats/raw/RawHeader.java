package acct.formats.raw;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What a raw file says of its process.
 *
 * @param runId shared by all files of one run
 * @param rank the MPI or launcher rank, if there was one
 * @param program the executable's path
 * @param directory the working directory, against which relative source names are tried
 * @param startEpochNs the wall-clock time from which the file's times count
 * @param forked the process inherited OpenACC state from a parent that had already used it
 * @param watchedErrors the collector would have recorded an error
 * @param runtimeLibrary the path of the library that serves OpenACC, if one was found
 * @param exitStatus null unless the process ended through exit or _exit
 * @param signal that which ended the run, if the process did not exit and `acct check` saw it
 * @param stopReason why the collector gave up before the process ended, as a phrase
 */
public record RawHeader(
        int formatVersion,
        String runId,
        @Nullable Integer rank,
        String host,
        long pid,
        String program,
        String directory,
        long startEpochNs,
        boolean forked,
        boolean watchedErrors,
        Vendor runtime,
        @Nullable String runtimeLibrary,
        @Nullable Integer exitStatus,
        @Nullable Integer signal,
        @Nullable String stopReason)
        implements Serializable {

    /** Whether the runtime loaded the collector, which then stands in front of nothing and sees only callbacks. */
    boolean isLoadedByRuntime() {
        return runtime != Vendor.NONE && runtime != Vendor.GCC && !watchedErrors && !runId.isEmpty();
    }

    /** In a static program the collector runs on a C library of its own, so it does not see the exit either. */
    boolean isStatic() {
        return isLoadedByRuntime() && (runtimeLibrary == null || runtimeLibrary.equals(program));
    }

    /** The ordinal is the number in raw files, so add at the end only. */
    public enum Vendor {
        NONE,
        /** GCC, recorded through its entry points. */
        GCC,
        /** GCC, where only its callbacks could be reached. They show no waits and no data. */
        GCC_CALLBACKS,
        NVHPC,
        CRAY,
        CLACC,
        UNKNOWN
    }
}
