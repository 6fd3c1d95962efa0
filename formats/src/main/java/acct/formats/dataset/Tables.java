package acct.formats.dataset;

import java.util.List;

/** The dataset's tables. */
public final class Tables {
    public static final Table<EventRow> EVENTS =
            new Table<>("events", EventRow.class, "one directive or runtime call, in order");
    public static final Table<TransferRow> TRANSFERS =
            new Table<>("transfers", TransferRow.class, "one copy that an event caused");
    public static final Table<MappingRow> MAPPINGS =
            new Table<>("mappings", MappingRow.class, "one beginning, use or end of data on a device");
    public static final Table<WaitRow> WAITS =
            new Table<>("waits", WaitRow.class, "one queue that an event waited for before its own work");
    public static final Table<SiteRow> SITES =
            new Table<>("sites", SiteRow.class, "one place in the program from which events came");
    public static final Table<ProcessRow> PROCESSES =
            new Table<>("processes", ProcessRow.class, "one recorded process");
    public static final Table<HealthRow> HEALTH =
            new Table<>("health", HealthRow.class, "one thing that was lost or is out of sight");
    public static final Table<FileRow> FILES =
            new Table<>("files", FileRow.class, "one source file or binary, as it was found at conversion");
    public static final Table<DirectiveRow> DIRECTIVES =
            new Table<>("directives", DirectiveRow.class, "one directive in the program's source, run or not");
    public static final Table<LookalikeRow> LOOKALIKES =
            new Table<>("lookalikes", LookalikeRow.class, "one line that looks like a directive but is none");
    public static final Table<SourceLineRow> SOURCE_LINES =
            new Table<>("source_lines", SourceLineRow.class, "one line of source at or around a site");
    public static final Table<CounterRow> COUNTERS =
            new Table<>("counters", CounterRow.class, "one counter over one pass through a region");
    public static final Table<CounterSetupRow> COUNTER_SETUPS =
            new Table<>("counter_setups", CounterSetupRow.class, "the machine on which one process was counted");
    public static final Table<DeviceWorkRow> DEVICE_WORK =
            new Table<>("device_work", DeviceWorkRow.class, "one kernel or copy, as the GPU timed it");
    public static final Table<StreamWaitRow> STREAM_WAITS =
            new Table<>("stream_waits", StreamWaitRow.class, "one wait of a CUDA stream for another");
    public static final Table<NvtxRangeRow> NVTX_RANGES =
            new Table<>("nvtx_ranges", NvtxRangeRow.class, "one range that the program named with NVTX");

    public static final Table<AccessRow> ACCESSES = new Table<>(
            "accesses",
            AccessRow.class,
            "the bytes that one line touched in a kernel, in a stretch of host code or in an MPI call");
    public static final Table<AccessSiteRow> ACCESS_SITES =
            new Table<>("access_sites", AccessSiteRow.class, "one line that touched bytes");
    public static final Table<FootprintRow> FOOTPRINTS =
            new Table<>("footprints", FootprintRow.class, "one row of evenly spaced blocks of bytes");

    public static final Table<ErrorRow> ERRORS = new Table<>("errors", ErrorRow.class, "one error record");
    public static final Table<FrameRow> ERROR_FRAMES =
            new Table<>("error_frames", FrameRow.class, "one frame of an error's stack");
    public static final Table<CudaCallRow> CUDA_CALLS = new Table<>(
            "cuda_calls",
            CudaCallRow.class,
            "one allocation, launch or synchronization that the program made through CUDA");
    public static final Table<ScriptEventRow> SCRIPT_EVENTS =
            new Table<>("script_events", ScriptEventRow.class, "one event that a line of a script caused");

    public static final List<Table<?>> ALL = List.of(
            EVENTS,
            TRANSFERS,
            MAPPINGS,
            WAITS,
            SITES,
            PROCESSES,
            HEALTH,
            FILES,
            DIRECTIVES,
            LOOKALIKES,
            SOURCE_LINES,
            ERRORS,
            ERROR_FRAMES,
            CUDA_CALLS,
            SCRIPT_EVENTS,
            ACCESSES,
            ACCESS_SITES,
            FOOTPRINTS,
            COUNTERS,
            COUNTER_SETUPS,
            DEVICE_WORK,
            STREAM_WAITS,
            NVTX_RANGES);

    private Tables() {}

    public static List<String> names() {
        return ALL.stream().map(Table::name).toList();
    }
}
