package acct.formats.notes.errors;

import acct.formats.dataset.ErrorRow.Cause;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the text of an error message tells, whichever runtime wrote it. */
public record Diagnosis(
        Cause cause, @Nullable Long address, @Nullable Long bytes) {
    private static final Pattern FAULT = Pattern.compile(
            "(?i)illegal (memory|address|instruction)|misaligned address|launch fail|device-side assert|hardware stack"
                    + "|invalid program counter|launch timed out|uncorrectable|memory access fault");
    private static final Pattern MEMORY = Pattern.compile(
            "(?i)out.of.(\\w+ )?memory|memory allocation fail|(not enough|insufficient) (\\w+ )?memory|bad_alloc");
    private static final Pattern MAPPING = Pattern.compile(
            "(?i)(not|already|n't) (a |been )?mapped|acc_is_present|outside mapped|is mapped|present clause|present table|partially present"
                    + "|^Copying of .*host object");
    private static final String HEX = "0x(\\p{XDigit}{1,15})\\b";
    private static final Pattern REQUEST = Pattern.compile("(?i)allocat\\w+ (?:of )?(\\d{1,18}) bytes");
    private static final Pattern START_AND_SIZE = Pattern.compile("[\\[(]" + HEX + ", ?\\+?(-?\\d{1,18})");
    private static final Pattern START_AND_END = Pattern.compile("(?<!dev object )\\[" + HEX + "\\.\\." + HEX);
    private static final Pattern ADDRESS = Pattern.compile(HEX);

    public static Diagnosis of(String message) {
        if (FAULT.matcher(message).find()) {
            return new Diagnosis(Cause.DEVICE_FAULT, null, null);
        } else if (MEMORY.matcher(message).find()) {
            Matcher request = REQUEST.matcher(message);
            return new Diagnosis(Cause.OUT_OF_MEMORY, null, request.find() ? Long.valueOf(request.group(1)) : null);
        }
        return MAPPING.matcher(message).find() ? ofMapping(message) : new Diagnosis(Cause.OTHER, null, null);
    }

    private static Diagnosis ofMapping(String message) {
        Matcher sized = START_AND_SIZE.matcher(message);
        Matcher bounded = START_AND_END.matcher(message);
        Matcher address = ADDRESS.matcher(message);
        if (sized.find()) {
            // libgomp prints some sizes as an int.
            long size = Long.parseLong(sized.group(2));
            return new Diagnosis(Cause.MAPPING, hex(sized, 1), size < 0 ? size & 0xffffffffL : size);
        } else if (bounded.find()) {
            return new Diagnosis(Cause.MAPPING, hex(bounded, 1), Math.max(0, hex(bounded, 2) - hex(bounded, 1)));
        }
        return new Diagnosis(Cause.MAPPING, address.find() ? hex(address, 1) : null, null);
    }

    private static long hex(Matcher match, int group) {
        return Long.parseLong(match.group(group), 16);
    }
}
