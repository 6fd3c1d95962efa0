package acct.formats.source;

import acct.formats.source.Directive.Clause;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A directive's text, parsed.
 *
 * @param end whether it is one of Fortran's {@code end} directives
 * @param wellFormed whether only known clauses follow the name, which tells a directive from prose
 */
record Syntax(String name, boolean end, List<Clause> clauses, String text, boolean wellFormed) {
    /** Longer names come before their prefixes. */
    static final List<String> NAMES = List.of(("parallel loop,kernels loop,serial loop,enter data,exit data,parallel,"
                    + "kernels,serial,data,host_data,loop,update,wait,atomic,cache,declare,routine,init,shutdown,set")
            .split(","));

    private static final Set<String> BARE_CLAUSES =
            words("async wait gang worker vector seq auto independent self finalize if_present nohost read write"
                    + " update capture");
    private static final Set<String> LIST_CLAUSES = words("copy copyin copyout create no_create present deviceptr"
            + " attach detach delete private firstprivate reduction default if num_gangs num_workers vector_length"
            + " device_type collapse tile device host use_device device_resident link bind device_num default_async");
    private static final Set<String> WITH_OWN_LIST = words("wait cache routine");
    private static final Set<String> WITH_KEYED_ARGUMENTS = words("gang worker vector");

    static Set<String> words(String list) {
        return Set.of(list.split(" "));
    }

    /** Parses what follows the sentinel, given with single blanks; null if it starts with no directive's name. */
    static @Nullable Syntax parse(String text, boolean fortran) {
        String folded = fortran ? text.toLowerCase(Locale.ROOT) : text;
        boolean end = fortran && folded.startsWith("end");
        for (String name : NAMES) {
            int at = nameEnd(folded, end ? skip(folded, 3, " ") : 0, name, fortran);
            if (at >= 0) {
                List<Clause> clauses = new ArrayList<>();
                boolean wellFormed = readClauses(folded, at, name, clauses);
                return new Syntax(name, end, List.copyOf(clauses), text, wellFormed);
            }
        }
        return null;
    }

    static boolean isClause(String word) {
        return BARE_CLAUSES.contains(word) || LIST_CLAUSES.contains(currentName(word, ""));
    }

    boolean isCompute() {
        return name.startsWith("parallel") || name.startsWith("kernels") || name.startsWith("serial");
    }

    boolean isLoop() {
        return name.endsWith("loop");
    }

    boolean opensConstruct() {
        return isCompute() || isLoop() || name.equals("data") || name.equals("host_data") || name.equals("atomic");
    }

    private static int nameEnd(String text, int from, String name, boolean blanksOptional) {
        int at = from;
        for (int i = 0; i < name.length(); i++) {
            if (at < text.length() && text.charAt(at) == name.charAt(i)) {
                at++;
            } else if (!(blanksOptional && name.charAt(i) == ' ')) {
                return -1;
            }
        }
        return Token.wordEnd(text, at) == at ? at : -1;
    }

    private static int skip(String text, int from, String characters) {
        int at = from;
        while (at < text.length() && characters.indexOf(text.charAt(at)) >= 0) {
            at++;
        }
        return at;
    }

    private static boolean readClauses(String text, int from, String directive, List<Clause> clauses) {
        boolean wellFormed = true;
        for (int at = skip(text, from, " ,"); at < text.length(); at = skip(text, at, " ,")) {
            int wordEnd = Token.wordEnd(text, at);
            boolean ownList = wordEnd == at && clauses.isEmpty() && WITH_OWN_LIST.contains(directive);
            String name = ownList ? directive : currentName(text.substring(at, wordEnd), directive);
            int open = skip(text, wordEnd, " ");
            if (!name.isEmpty() && text.startsWith("(", open)) {
                List<String> arguments = new ArrayList<>();
                at = readArguments(text, open + 1, WITH_KEYED_ARGUMENTS.contains(name), arguments);
                clauses.add(new Clause(name, List.copyOf(arguments)));
                wellFormed &= ownList || isClause(name);
            } else if (wordEnd > at) {
                clauses.add(new Clause(name, List.of()));
                wellFormed &= BARE_CLAUSES.contains(name);
                at = wordEnd;
            } else {
                wellFormed = false;
                at++;
            }
        }
        return wellFormed;
    }

    /** Returns the position after the closing parenthesis. */
    private static int readArguments(String text, int from, boolean keyed, List<String> arguments) {
        int start = from;
        int depth = 0;
        int openTernaries = 0;
        for (int at = from; at <= text.length(); at++) {
            char c = at < text.length() ? text.charAt(at) : ')';
            depth += "([{".indexOf(c) >= 0 ? 1 : ")]}".indexOf(c) >= 0 ? -1 : 0;
            if (depth < 0 || (depth == 0 && c == ',')) {
                String argument = text.substring(start, at).strip();
                if (!argument.isEmpty()) {
                    arguments.add(argument);
                }
                start = at + 1;
                if (depth < 0) {
                    return start;
                }
            } else if (depth == 0 && c == '?') {
                openTernaries++;
            } else if (depth == 0 && text.startsWith("::", at)) {
                at++;
            } else if (depth == 0 && c == ':' && openTernaries > 0) {
                openTernaries--;
            } else if (depth == 0 && c == ':') {
                start = at + 1;
                if (!keyed) {
                    arguments.clear();
                }
            }
        }
        return text.length();
    }

    private static String currentName(String clause, String directive) {
        return switch (clause) {
            case "pcopy", "present_or_copy" -> "copy";
            case "pcopyin", "present_or_copyin" -> "copyin";
            case "pcopyout", "present_or_copyout" -> "copyout";
            case "pcreate", "present_or_create" -> "create";
            case "dtype" -> "device_type";
            case "host" -> directive.equals("update") ? "self" : clause;
            default -> clause.toLowerCase(Locale.ROOT);
        };
    }
}
