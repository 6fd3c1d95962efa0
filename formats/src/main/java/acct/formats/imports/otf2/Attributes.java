package acct.formats.imports.otf2;

import acct.formats.imports.trace.ImportedStep;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The values that otf2-print lists on the line after an event, as {@code ("name" <id>; TYPE; value)}. */
record Attributes(String line) {
    static final Attributes NONE = new Attributes("");
    static final String MARK = "ADDITIONAL ATTRIBUTES:";

    private static final Pattern NUMBER = Pattern.compile("\\d+>; \\w+; (\\d{1,19})\\)");
    private static final Pattern REFERENCE = Pattern.compile("\\d+>; \\w+; \"(.*?)\" <(\\d{1,19})>\\)");

    /** UNKNOWN if it is missing. */
    long number(String name) {
        Matcher value = find(name, NUMBER);
        return value == null ? ImportedStep.UNKNOWN : Long.parseUnsignedLong(value.group(1));
    }

    /** The id of the definition that it refers to; UNKNOWN if it is missing. */
    long reference(String name) {
        Matcher value = find(name, REFERENCE);
        return value == null ? ImportedStep.UNKNOWN : Long.parseUnsignedLong(value.group(2));
    }

    @Nullable
    String text(String name) {
        Matcher value = find(name, REFERENCE);
        return value == null || value.group(1).isEmpty() ? null : value.group(1);
    }

    private @Nullable Matcher find(String name, Pattern pattern) {
        if (line.isEmpty()) {
            return null;
        }
        String key = "(\"" + name + "\" <";
        int start = line.indexOf(key);
        Matcher value = start < 0 ? null : pattern.matcher(line).region(start + key.length(), line.length());
        return value != null && value.lookingAt() ? value : null;
    }
}
