package acct.formats.imports.logs;

import acct.formats.imports.trace.ImportedAction;
import acct.formats.imports.trace.ImportedSite;
import acct.formats.imports.trace.ImportedStep;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A line that NVCOMPILER_ACC_NOTIFY asks for.
 *
 * @param leaves it ends a construct, and has nothing but its action and thread
 * @param queue as a lane of an {@link ImportedStep}
 * @param openMp it is the launch of an OpenMP target region, which the same runtime serves
 */
record NotifyLine(
        ImportedSite origin, boolean leaves, long device, long thread, long queue, long bytes, boolean openMp) {

    private static final Pattern HEAD = Pattern.compile(
            "(upload|download|create|alloc|delete|free) +CUDA data |(launch) CUDA kernel |Enter (enter data|exit data|update|compute) (?:construct|region) "
                    + "|Leave (enter data|exit data|update|compute) |(Implicit wait|Wait):? +(?=file=)");

    private static final Map<String, ImportedAction> ACTIONS = Map.ofEntries(
            Map.entry("upload", ImportedAction.UPLOAD),
            Map.entry("download", ImportedAction.DOWNLOAD),
            Map.entry("create", ImportedAction.CREATE),
            Map.entry("alloc", ImportedAction.ALLOC),
            Map.entry("delete", ImportedAction.DELETE),
            Map.entry("free", ImportedAction.FREE),
            Map.entry("launch", ImportedAction.LAUNCH),
            Map.entry("enter data", ImportedAction.ENTER_DATA),
            Map.entry("exit data", ImportedAction.EXIT_DATA),
            Map.entry("update", ImportedAction.UPDATE),
            Map.entry("compute", ImportedAction.COMPUTE),
            Map.entry("Implicit wait", ImportedAction.WAIT),
            Map.entry("Wait", ImportedAction.WAIT));

    private static final int LEAVE = 4;
    private static final int MOST_DIGITS = 18;

    /** Whether the line starts like one, whether or not it is whole. */
    static boolean begins(String text) {
        return (text.contains("CUDA ") || text.contains("file=") || text.contains("Leave ") || text.contains("Enter "))
                && HEAD.matcher(text + " ").find();
    }

    /** Whether it is surely one, whole or not. */
    static boolean resembles(String text) {
        return (text.contains("CUDA ") || text.contains("file=")) && begins(text);
    }

    /** Null if the line is something else, or lacks a field. */
    static @Nullable NotifyLine parse(String text) {
        Matcher head = text.contains(" device=") ? HEAD.matcher(text) : null;
        if (head == null || !head.find()) {
            return null;
        }
        int group = 1;
        while (head.start(group) < 0) {
            group++;
        }
        ImportedAction action = Objects.requireNonNull(ACTIONS.get(head.group(group)));
        String fields = text.substring(head.end() - 1);
        long device = number(fields, " device=");
        boolean openMp = fields.contains(" host-threadid=");
        // OpenMP counts threads from 0, and old versions print no thread.
        long thread = openMp ? number(fields, " host-threadid=") + 1 : Math.max(1, number(fields, " threadid="));
        if (group == LEAVE) {
            return new NotifyLine(
                    new ImportedSite(action, null, 0, null, null, false), true, device, thread, 0, 0, false);
        }
        boolean copy = action == ImportedAction.UPLOAD || action == ImportedAction.DOWNLOAD;
        long bytes = number(fields, " bytes=");
        if (device < 0 || !fields.contains(" line=") || (copy && bytes < 0)) {
            return null;
        }
        ImportedSite origin = new ImportedSite(
                action,
                between(fields, " file=", " function="),
                Math.max(0, number(fields, " line=")),
                between(fields, " function=", " line="),
                copy ? variable(fields) : null,
                head.group(group).startsWith("Implicit"));
        return new NotifyLine(origin, false, device, thread, queue(fields, action), bytes, openMp);
    }

    private static long queue(String fields, ImportedAction action) {
        long queue = number(fields, " queue=");
        if (!action.isWork() && action != ImportedAction.WAIT) {
            // Real logs have queue=0 on constructs whose work is synchronous.
            return queue > 0 ? queue : ImportedStep.UNKNOWN;
        } else if (fields.contains(" queue=acc_async_noval")) {
            return ImportedStep.DEFAULT_QUEUE;
        }
        return queue >= 0
                ? queue
                : action == ImportedAction.WAIT && !fields.contains(" queue=")
                        ? ImportedStep.UNKNOWN
                        : ImportedStep.SYNCHRONOUS;
    }

    private static @Nullable String variable(String fields) {
        String name = between(fields, " variable=", " bytes=");
        return name == null || name.equals("(null)") ? null : name;
    }

    /** Values can hold blanks, so each ends where the next key begins. */
    private static @Nullable String between(String fields, String key, String nextKey) {
        int start = fields.indexOf(key);
        int end = start < 0 ? -1 : fields.indexOf(nextKey, start + key.length());
        String value =
                end < 0 ? "" : fields.substring(start + key.length(), end).strip();
        return value.isEmpty() ? null : value;
    }

    /** -1 if it is missing or negative. */
    private static long number(String fields, String key) {
        int start = fields.indexOf(key) + key.length();
        int end = start;
        while (start >= key.length()
                && end < fields.length()
                && fields.charAt(end) >= '0'
                && fields.charAt(end) <= '9') {
            end++;
        }
        return end == start || end - start > MOST_DIGITS ? -1 : Long.parseLong(fields, start, end, 10);
    }
}
