package acct.formats.dataset;

import java.util.Set;
import org.jspecify.annotations.Nullable;

public record SiteRow(
        @Doc("the site's number, from 0; all processes share it")
        int site,

        @Doc("the directive's or routine's name, such as `parallel loop` or `acc_wait`")
        String construct,

        @Doc("the corrected file") @Nullable String file,

        @Doc("the corrected line; NULL if it is unknown or there are several candidates") @Nullable
        Integer line,

        @Doc("the enclosing function") @Nullable String function,

        @Doc("how the witnesses agree: `exact`, `resolved`, `wrong` or `unknown`")
        Status status,

        @Doc("the convention or the fault behind any status but `exact`") @Nullable
        Reason reason,

        @Doc("the directives that it could be, as `file:line`, one to a line") @Nullable
        String candidates,

        @Doc("the file that the runtime reported") @Nullable String reportedFile,
        @Doc("the line that the runtime reported") @Nullable Integer reportedLine,

        @Doc("the call's file by the debug information") @Nullable
        String debugFile,

        @Doc("the call's line by the debug information") @Nullable
        Integer debugLine,

        @Doc("the executable or library that made the call") @Nullable
        String binaryFile,

        @Doc("the call's return address in it") @Nullable Long address,

        @Doc("the checks in its `acct: ignore` comment, between blanks") @Nullable
        String ignoredChecks) {

    /** Whether it is a call of the runtime's API, and no directive. */
    public boolean isRoutine() {
        return construct.startsWith("acc_");
    }

    /** Whether it is a compute construct whose iterations may run at once. */
    public boolean runsInParallel() {
        return construct.startsWith("parallel") || construct.startsWith("kernels") || construct.equals("compute");
    }

    /** Whether what it maps stays until the program unmaps it. */
    public boolean mapsDynamically() {
        return allocates()
                || Set.of("enter data", "acc_copyin", "acc_create").contains(construct.replace("_async", ""));
    }

    /** Whether it unmaps what another site has mapped, if it unmaps anything. */
    public boolean unmapsDynamically() {
        return construct.equals("exit data") || isRoutine();
    }

    /** Whether it gives the program device memory that has no host copy. */
    public boolean allocates() {
        return construct.equals("acc_malloc");
    }

    /** Whether it maps host data onto device memory of the program's own. */
    public boolean mapsOntoOwnMemory() {
        return construct.equals("acc_map_data");
    }

    /** Whether it returns the device address of mapped data. */
    public boolean returnsDeviceAddress() {
        return construct.equals("acc_deviceptr");
    }

    /** Whether it hands the program a device address or a stream, as libraries need them. */
    public boolean lendsAddress() {
        return construct.equals("host_data")
                || construct.endsWith("_cuda_stream")
                || allocates()
                || mapsOntoOwnMemory()
                || returnsDeviceAddress();
    }

    /** Whether it is the routine that sets a pointer on the device. */
    public boolean attaches() {
        return construct.startsWith("acc_attach");
    }

    public enum Status {
        EXACT,
        RESOLVED,
        WRONG,
        UNKNOWN
    }

    public enum Reason {
        NEIGHBOURING_LINE,
        CONTINUATION_LINE,
        CONSTRUCT_LINE,
        TAIL_CALL,
        /** The optimizer made one call serve two directives. */
        MERGED_CALL,
        GENERATED_SOURCE,
        /** A directive for which the runtime sends no event. */
        SOURCE_ONLY,
        WRONG_FILE,
        PAST_THE_END,
        NO_FITTING_DIRECTIVE,
        COLLAPSED,
        SHIFTED,
        AMBIGUOUS,
        NO_DEBUG_INFO,
        NO_SOURCE,
        SOURCE_CHANGED,
        BINARY_CHANGED
    }
}
