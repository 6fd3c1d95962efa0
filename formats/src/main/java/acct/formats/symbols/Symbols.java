package acct.formats.symbols;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The names in C++ symbols and types, without their template arguments and parameters. */
public final class Symbols {
    private Symbols() {}

    /** `_ZN4mesh5scaleIfEEvPT_` is mesh::scale, and `St13runtime_error` is std::runtime_error. */
    public static String readable(String symbol) {
        int at = symbol.startsWith("_Z") ? 2 : 0;
        at += symbol.startsWith("L", at) || symbol.startsWith("*", at) ? 1 : 0;
        boolean nested = symbol.startsWith("N", at);
        at += nested ? 1 : 0;
        boolean standard = symbol.startsWith("St", at);
        at += standard ? 2 : 0;
        List<String> parts = new ArrayList<>();
        Matcher length = Pattern.compile("[1-9]\\d{0,3}").matcher(symbol);
        while ((nested || parts.isEmpty()) && length.region(at, symbol.length()).lookingAt()) {
            at = Math.min(symbol.length(), length.end() + Integer.parseInt(length.group()));
            parts.add(symbol.substring(length.end(), at));
        }
        return parts.isEmpty() ? symbol : (standard ? "std::" : "") + String.join("::", parts);
    }
}
