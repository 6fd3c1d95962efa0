package acct.formats.imports.logs;

import acct.formats.dataset.ErrorRow;
import acct.formats.notes.errors.Diagnosis;
import acct.formats.notes.errors.Failure;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads one process's errors of Cray's runtime, and of the driver of the AMD GPUs on which it mostly runs. */
final class CrayErrors {
    private static final String HEX = "(?:0x)?(\\p{XDigit}{1,15})";
    private static final String NOT_FOUND = "Variable not found in present table";

    private static final Pattern LOOKUP =
            Pattern.compile("find_in_present_table failed for '([^']*)' \\((?:" + HEX + "-" + HEX + "|[^)]*)\\)");
    private static final Pattern ERROR =
            Pattern.compile("CRAY_ACC_ERROR - +(\\S.*)|(Memory access fault by GPU node-\\d.*)");
    private static final Pattern OVERLAP = Pattern.compile("Host region \\(" + HEX + " to " + HEX
            + "\\) overlaps present region \\(" + HEX + " to " + HEX + "[^)]*\\) but is not contained for '([^']*)'");
    private static final Pattern PLACE = Pattern.compile(" from (\\S+):(\\d{1,9})$");

    private final LoggedErrors errors;

    /** A failed lookup names the data, so the error that follows it adds nothing. */
    private boolean lookupFailed;

    /** A later overlap is another rank's, whose addresses must not explain the first. */
    private boolean overlapped;

    CrayErrors(LoggedErrors errors) {
        this.errors = errors;
    }

    static boolean begins(String text) {
        return text.contains("CRAY_ACC_ERROR")
                || text.contains("find_in_present_table failed")
                || text.contains("access fault by GPU");
    }

    static boolean isError(String text) {
        return begins(text)
                && (ERROR.matcher(text).find() || LOOKUP.matcher(text).find());
    }

    static boolean isWhole(String text) {
        return isError(text)
                && !text.stripTrailing().endsWith(" from")
                && (!text.contains("ERROR - Variable") || text.contains(NOT_FOUND))
                && (!text.contains("ERROR - Host") || OVERLAP.matcher(text).find());
    }

    void take(String line) {
        Matcher place = PLACE.matcher(line.stripTrailing());
        boolean placed = place.find();
        String text = placed ? line.substring(0, place.start()) : line.stripTrailing();
        Matcher match = LOOKUP.matcher(text);
        Failure error;
        if (match.find()) {
            lookupFailed = true;
            error = error(ErrorRow.Cause.MAPPING, NOT_FOUND + ": " + match.group(1));
            setRange(error, match, 2);
        } else if (match.usePattern(OVERLAP).find(0)) {
            Failure entry = error(ErrorRow.Cause.PRESENT_ENTRY, match.group(5));
            setRange(entry, match, 3);
            if (!overlapped) {
                errors.addFact(entry);
            }
            overlapped = true;
            error = error(ErrorRow.Cause.MAPPING, match.group());
            setRange(error, match, 1);
        } else if (match.usePattern(ERROR).find(0) && !(lookupFailed && text.contains(NOT_FOUND))) {
            String message = match.group(match.start(1) >= 0 ? 1 : 2);
            // The message may give only an error's name, such as CUDA_ERROR_ILLEGAL_ADDRESS.
            error = error(Diagnosis.of(message.replace('_', ' ')).cause(), message);
        } else {
            return;
        }
        if (placed) {
            error.file = place.group(1);
            error.line = Long.parseLong(place.group(2));
        }
        errors.add(error);
    }

    private static Failure error(ErrorRow.Cause cause, String message) {
        return new Failure(ErrorRow.Source.RUNTIME, "cray", cause, message);
    }

    private static void setRange(Failure error, Matcher match, int group) {
        if (match.start(group) >= 0) {
            long start = Long.parseLong(match.group(group), 16);
            error.address = start;
            error.bytes = Math.max(0, Long.parseLong(match.group(group + 1), 16) - start);
        }
    }
}
