package acct.formats.imports.logs;

import acct.formats.dataset.ErrorRow;
import acct.formats.dataset.ErrorRow.Cause;
import acct.formats.notes.errors.CudaErrors;
import acct.formats.notes.errors.Failure;
import acct.formats.symbols.SystemLibraries;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one process's reports of compute-sanitizer and cuda-memcheck. Each has a heading, and details below it. */
final class SanitizerReports {
    static final String MARGIN = "========= ";

    private static final int NULL_PAGES = 65536;

    private static final Pattern FAULT = Pattern.compile("Invalid __\\w+__ \\w+ of size \\d+.*"
            + "|^(?:Out-of-range Shared or Local Address|Misaligned (?:Shared or Local )?Address|Illegal [Ii]nstruction"
            + "|Hardware Stack Overflow|Stack overflow|Invalid (?:PC|Address Space|managed global)|Fatal UVM GPU fault"
            + "|Malloc/Free [Ee]rror|Device-side assert).*");
    private static final Pattern HAZARD = Pattern.compile(
            "(?:Uninitialized __\\w+__ memory read|Host API memory access error|Barrier error detected|Fatal UVM CPU fault"
                    + "|Use-(?:before-alloc|after-free)|Potential \\w+ hazard detected|Race reported between|Leaked \\d)"
                    + ".*?(?= at | on allocation |$)");
    private static final Pattern CALL =
            Pattern.compile("Program hit .*?error (\\d{1,6})\\b.*?(?: on CUDA API call to (\\w+).*)?$");
    private static final Pattern SUMMARY =
            Pattern.compile("^(?:ERROR SUMMARY: (\\d+) errors?$|RACECHECK SUMMARY: (\\d+) hazard)");

    /** Up to CUDA 12.2 the place comes before the function, and later after it. */
    private static final List<Pattern> PLACES = List.of(
            Pattern.compile(
                    "(?:^|access |\\) )at 0x\\p{XDigit}+ in (?:(?<file>[^(:]+):(?<line>\\d{1,9}):)?(?<name>.+)"),
            Pattern.compile(
                    "(?:^|access |\\) )at (?<name>.+?)\\+0x\\p{XDigit}+(?: in (?<file>[^:]+):(?<line>\\d{1,9}))?"),
            Pattern.compile("^Device Frame: ?(?<file>[^(:]+):(?<line>\\d{1,9}):(?<name>.+?)(?: [\\[(].*)?$"),
            Pattern.compile(
                    "^(?:Device|Host) Frame: ?(?<name>.+?)(?:\\+0x\\p{XDigit}+)? in (?<file>[^:]+):(?<line>\\d{1,9})"));

    private static final Pattern ADDRESS =
            Pattern.compile("^(?:Address|Access (?:to|at)) 0x(\\p{XDigit}{1,16}) is (.+)");
    private static final Pattern NEAREST = Pattern.compile("^and (is .+ nearest allocation)(?: at \\S+)?(.*)");

    private final LoggedErrors errors;
    private final Map<String, Failure> byCause = new HashMap<>();
    private @Nullable Failure open;
    private String details = "";
    private boolean anyReport;
    private boolean anyCounted;

    SanitizerReports(LoggedErrors errors) {
        this.errors = errors;
    }

    static boolean begins(String text) {
        return text.contains(MARGIN) || text.contains("Invalid __");
    }

    /** Programs draw rules of equal signs too. */
    static boolean isReport(String line) {
        if (!begins(line)) {
            return false;
        }
        String text = withoutMargin(line);
        return heading(text) != null || SUMMARY.matcher(text).find();
    }

    static boolean isWhole(String line) {
        String text = withoutMargin(line);
        if (text.startsWith("at ") || text.contains("Race reported")) {
            return PLACES.stream().anyMatch(place -> place.matcher(text).find()) && !text.endsWith(" in");
        }
        return !text.startsWith("Program hit") || text.matches(".* call to \\w.*");
    }

    private static String withoutMargin(String line) {
        int margin = line.indexOf(MARGIN);
        return line.substring(margin < 0 ? 0 : margin + MARGIN.length()).strip();
    }

    private static @Nullable Failure heading(String text) {
        Matcher match = FAULT.matcher(text);
        if (match.find()) {
            return new Failure(ErrorRow.Source.SANITIZER, null, Cause.DEVICE_FAULT, match.group());
        } else if (match.usePattern(HAZARD).find(0)) {
            String message = match.group().replaceFirst("^Race reported.*", "Race reported in shared memory");
            Failure hazard = new Failure(ErrorRow.Source.SANITIZER, null, Cause.OTHER, message);
            hazard.teardown = message.startsWith("Leaked");
            return hazard;
        } else if (match.usePattern(CALL).find(0)) {
            int code = Integer.parseInt(match.group(1));
            String call = match.group(2);
            String message = CudaErrors.message(call == null ? "a CUDA call" : call, code);
            Failure failure = new Failure(ErrorRow.Source.CUDA, call, CudaErrors.cause(code), message);
            failure.code = code;
            return failure;
        }
        return null;
    }

    /** Takes every line of the process, since a pasted report may have lost its margin. */
    void take(String line) {
        if (open == null && !begins(line)) {
            return;
        }
        String text = withoutMargin(line);
        Failure report = begins(line) ? heading(text) : null;
        Matcher summary = SUMMARY.matcher(text);
        if (report != null) {
            close();
            anyReport = true;
            open = report;
            locate(report, text);
        } else if (summary.find()) {
            close();
            anyCounted |= !summary.group(summary.start(1) >= 0 ? 1 : 2).equals("0");
        } else if (line.stripTrailing().endsWith(MARGIN.strip())) {
            close();
        } else if (open != null) {
            locate(open, text);
            describe(text);
        }
    }

    /** The innermost line of the program's own counts. */
    private static void locate(Failure report, String text) {
        // A launch's line on the host is not where its kernel went wrong.
        if (report.file != null || (report.function != null && text.startsWith("Host"))) {
            return;
        }
        for (Pattern pattern : PLACES) {
            Matcher place = pattern.matcher(text);
            if (place.find()) {
                String file = place.group("file");
                if (file != null && !SystemLibraries.holdSource(file)) {
                    report.file = file;
                    report.line = Long.parseLong(place.group("line"));
                }
                if (report.file != null || (report.function == null && !text.startsWith("Host"))) {
                    report.function = place.group("name");
                }
                return;
            }
        }
    }

    private void describe(String text) {
        Matcher match = ADDRESS.matcher(text);
        if (match.find()) {
            boolean isNull = Long.compareUnsigned(Long.parseUnsignedLong(match.group(1), 16), NULL_PAGES) < 0
                    && open != null
                    && open.message.contains("__global__")
                    && match.group(2).contains("bounds");
            details = isNull ? " through a null pointer" : ": the address is " + match.group(2);
        } else if (match.usePattern(NEAREST).find(0) && details.endsWith("bounds")) {
            details += ", and " + match.group(1) + match.group(2);
        }
    }

    /** Ends the open report. Every thread of a kernel repeats it. */
    void close() {
        Failure report = open;
        if (report == null) {
            return;
        }
        String cause = report.message.replaceAll("\\d", "") + report.code + report.file + report.line + report.function;
        Failure first = byCause.get(cause);
        if (first != null) {
            first.repeats++;
        } else if (byCause.size() <= LoggedErrors.MOST) {
            byCause.put(cause, report);
            report.message += details;
            errors.add(report);
        }
        open = null;
        details = "";
    }

    /** Whether the sanitizer counted errors, of which none was read. */
    boolean missedAll() {
        return anyCounted && !anyReport;
    }
}
