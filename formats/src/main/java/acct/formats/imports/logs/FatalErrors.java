package acct.formats.imports.logs;

import acct.formats.dataset.ErrorRow;
import acct.formats.notes.errors.CudaErrors;
import acct.formats.notes.errors.Diagnosis;
import acct.formats.notes.errors.Failure;
import java.util.Comparator;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one process's fatal errors of NVHPC, each of which takes several lines, and the present table that comes with one. */
final class FatalErrors {
    static final int MOST_ENTRIES = 1000;
    private static final Set<Integer> CONTEXT_GONE = Set.of(4, 709);
    private static final String HEX = "0x(\\p{XDigit}{1,15})\\b";

    private static final Pattern CALL = Pattern.compile("call to (cu\\w+) returned error (\\d{1,6})\\b.*");
    private static final Pattern OTHER = Pattern.compile(
            "Accelerator Fatal Error: (\\S.*)|FATAL ERROR: ((?:data|variable) in \\w+ clause (?:was not found on device \\d|is partially present on the device: name=[^%]).*)");
    private static final Pattern NO_MEMORY =
            Pattern.compile("Out of memory allocating (\\d{1,18}) bytes of device memory");
    private static final Pattern DEVICE = Pattern.compile("on device (\\d{1,6})");
    private static final Pattern HOST = Pattern.compile("host:" + HEX);
    private static final Pattern SECTION =
            Pattern.compile("hostptr=" + HEX + ",stride=1,size=(\\d{1,12}),(?:extent=-?\\d+,)?eltsize=(\\d{1,6}),");
    private static final Pattern PARTLY = Pattern.compile(" lives at " + HEX + " size (\\d{1,18}) partially present");
    private static final Pattern DUMP = Pattern.compile("Present table dump for device\\[(\\d{1,6})]");
    private static final Pattern ENTRY = Pattern.compile(
            "host:" + HEX + " device:\\S+ size:(\\d{1,18}) presentcount:\\S+ line:(-?\\d{1,9}) name:(.*)");
    private static final Pattern FREE = Pattern.compile("total/free CUDA memory: \\d+/(\\d{1,18})");
    private static final Pattern PLACE = Pattern.compile("(?:^|\\s)file: ?(\\S.*) (\\S+) line:(-?\\d{1,9})");
    private static final Pattern PART = Pattern.compile("(?:^|\\s)(File|Function|Line): (\\S.*)");

    private static final Pattern LINE_START = Pattern.compile(
            "Fatal Error:|FATAL ERROR:|call to cu\\w+ returned|Out of memory allocating|hostptr=0x| lives at 0x|Present table d"
                    + "|host:0x\\w+ device:|(?:^|\\s)(?:file|File|Function|Line):|block +device:|total/free|Failing in Thread");

    private final LoggedErrors errors;
    private final PriorityQueue<Failure> entries = new PriorityQueue<>(Comparator.comparingLong(this::worth));
    private @Nullable Long dumpedDevice;
    private @Nullable Failure freeMemory;
    private long address;
    private long bytes;
    private boolean failed;
    private boolean tableCut;

    /** The last error, while lines about it may follow. */
    private @Nullable Failure open;

    /** A lack of memory that the failed call's own line has yet to follow. */
    private @Nullable Failure noMemory;

    FatalErrors(LoggedErrors errors) {
        this.errors = errors;
    }

    static boolean isError(String text) {
        return (text.contains("returned error") && CALL.matcher(text).find())
                || ((text.contains("Fatal Error") || text.contains("FATAL ERROR"))
                        && OTHER.matcher(text).find())
                || (text.contains("Out of memory") && NO_MEMORY.matcher(text).find());
    }

    /** Whether the line can begin an error's text, which may have been pasted without its first lines. */
    static boolean begins(String text) {
        return isError(text)
                || text.contains("hostptr=0x")
                || text.contains(" lives at 0x")
                || text.contains(" presentcount:")
                || text.contains("total/free CUDA")
                || (text.contains("Present table") && DUMP.matcher(text).find());
    }

    /** Whether it starts like one of the lines of an error. */
    static boolean beginsLine(String text) {
        return (text.indexOf(':') >= 0 || text.contains(" cu") || text.contains("0x") || text.contains("Out of"))
                && LINE_START.matcher(text).find();
    }

    /** Whether such a line has all that is read from it. */
    static boolean isWhole(String text) {
        if (text.contains("FATAL ERROR")) {
            return isError(text) && (text.contains("host:0x") || text.contains("partially"));
        } else if (text.contains("Fatal Error") || text.contains("call to cu")) {
            return isError(text)
                    && (!text.contains("Error: call") || CALL.matcher(text).find());
        }
        return Stream.of(ENTRY, PLACE, PART, NO_MEMORY, SECTION, PARTLY, DUMP, FREE)
                .anyMatch(pattern -> pattern.matcher(text).find());
    }

    void take(String line) {
        String text = line.stripTrailing();
        Matcher match = ENTRY.matcher(text);
        if (match.find()) {
            addEntry(match);
        } else if (!begins(text)) {
            if (open != null) {
                locate(open, text);
            }
        } else if (match.usePattern(DUMP).find(0)) {
            // The runtime counts devices from 1.
            long device = Long.parseLong(match.group(1)) - 1;
            entries.removeIf(entry -> Objects.equals(entry.device, device));
            dumpedDevice = device;
        } else if (match.usePattern(FREE).find(0)) {
            freeMemory = error(ErrorRow.Cause.FREE_MEMORY, match.group());
            freeMemory.bytes = Long.valueOf(match.group(1));
        } else if (match.usePattern(SECTION).find(0)) {
            wanted(match, Long.parseLong(match.group(2)) * Long.parseLong(match.group(3)));
        } else if (match.usePattern(PARTLY).find(0)) {
            wanted(match, Long.parseLong(match.group(2)));
        } else if (match.usePattern(NO_MEMORY).find(0)) {
            finish();
            noMemory = error(ErrorRow.Cause.OUT_OF_MEMORY, match.group());
            noMemory.bytes = Long.valueOf(match.group(1));
        } else if (match.usePattern(CALL).find(0)) {
            failedCall(match);
            // The old wording has no lines with a place.
            open = text.contains("Fatal Error") ? open : null;
        } else if (match.usePattern(OTHER).find(0)) {
            other(match.group(match.start(1) >= 0 ? 1 : 2), match.start(2) >= 0);
        }
    }

    private void wanted(Matcher match, long size) {
        entries.clear();
        address = Long.parseLong(match.group(1), 16);
        bytes = size;
    }

    private static Failure error(ErrorRow.Cause cause, String message) {
        return new Failure(ErrorRow.Source.RUNTIME, "nvhpc", cause, message);
    }

    private void failedCall(Matcher match) {
        int code = Integer.parseInt(match.group(2));
        Failure error = error(CudaErrors.cause(code), match.group());
        error.code = code;
        error.teardown = CONTEXT_GONE.contains(code) && match.group(1).contains("Free");
        if (noMemory != null && error.cause == ErrorRow.Cause.OUT_OF_MEMORY) {
            error.bytes = noMemory.bytes;
            noMemory = null;
        }
        finish();
        add(error);
    }

    private void other(String message, boolean mapping) {
        finish();
        Failure error =
                error(mapping ? ErrorRow.Cause.MAPPING : Diagnosis.of(message).cause(), message);
        Matcher match = DEVICE.matcher(message);
        error.device = match.find() ? Long.parseLong(match.group(1)) - 1 : null;
        long named = match.usePattern(HOST).find(0) ? Long.parseLong(match.group(1), 16) : address;
        if (mapping && named != 0) {
            error.address = named;
            error.bytes = named == address && bytes > 0 ? bytes : null;
        }
        add(error);
    }

    private void addEntry(Matcher match) {
        Failure entry = error(ErrorRow.Cause.PRESENT_ENTRY, match.group(4));
        entry.device = dumpedDevice;
        entry.address = Long.parseLong(match.group(1), 16);
        entry.bytes = Long.valueOf(match.group(2));
        entry.line = Math.max(0, Long.parseLong(match.group(3)));
        entries.add(entry);
        if (entries.size() > MOST_ENTRIES) {
            entries.remove();
            tableCut |= !failed;
        }
    }

    /** Of a long table, the entries that share bytes with the missing data are kept, and then the largest. */
    private long worth(Failure entry) {
        long start = Objects.requireNonNull(entry.address);
        long size = Objects.requireNonNull(entry.bytes);
        return start < address + Math.max(1, bytes) && address < start + size ? Long.MAX_VALUE : size;
    }

    private void add(Failure error) {
        // Without rank labels, a later table is another process's, whose addresses must not explain this one's error.
        while (!failed && !entries.isEmpty()) {
            errors.addFact(entries.remove());
        }
        if (!failed && freeMemory != null) {
            errors.addFact(freeMemory);
        }
        failed = true;
        forgetTable();
        address = 0;
        open = error;
        errors.add(error);
    }

    private void locate(Failure error, String text) {
        Matcher match = PLACE.matcher(text);
        if (text.contains("file:") && text.contains(" line:") && match.find()) {
            error.file = match.group(1).strip();
            error.function = match.group(2);
            error.line = Math.max(0, Long.parseLong(match.group(3)));
            open = null;
        } else if (match.usePattern(PART).find(0)) {
            String value = match.group(2);
            if (match.group(1).equals("File") && error.file == null) {
                error.file = value;
            } else if (match.group(1).equals("Function") && error.file != null) {
                error.function = value.replaceFirst(":-?\\d+$", "");
            } else if (match.group(1).equals("Line") && error.file != null) {
                error.line = value.matches("\\d{1,9}") ? Long.parseLong(value) : 0;
                open = null;
            }
        }
    }

    /** A table that the program asked for says nothing of a later error. */
    void forgetTable() {
        entries.clear();
        dumpedDevice = null;
        tableCut &= failed;
    }

    void finish() {
        Failure alone = noMemory;
        noMemory = null;
        if (alone != null) {
            add(alone);
        }
    }

    /** Whether entries of the table that came with the first error were left out. */
    boolean cutTable() {
        return failed && tableCut;
    }
}
