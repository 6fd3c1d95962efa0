package acct.formats.source;

import acct.formats.source.Directive.Body;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The macros that one file sees, and which of them must be expanded to find its directives. */
final class Macros {
    /** @param parameters null for an object-like macro */
    record Macro(String name, @Nullable Map<String, Integer> parameters, boolean variadic, List<Token> body) {
        /** Parses the tokens of a {@code #define} line. */
        static Macro of(List<Token> line) {
            String name = line.get(2).text();
            if (!Token.at(line, 3).is("(") || line.get(3).spaced()) {
                return new Macro(name, null, false, line.subList(3, line.size()));
            }
            Map<String, Integer> parameters = new HashMap<>();
            int i = 4;
            for (; i < line.size() && !line.get(i).is(")"); i++) {
                if (line.get(i).isWord()) {
                    parameters.put(line.get(i).text(), parameters.size());
                } else if (line.get(i).is("...") && !line.get(i - 1).isWord()) {
                    parameters.put("__VA_ARGS__", parameters.size());
                }
            }
            List<Token> body = line.subList(Math.min(i + 1, line.size()), line.size());
            return new Macro(name, parameters, line.get(i - 1).is("..."), body);
        }

        int parameter(Token token) {
            return parameters == null ? -1 : parameters.getOrDefault(token.text(), -1);
        }
    }

    /** Besides directives, Fortran macros hide OpenMP lines, which are no statements, and the heads of procedures. */
    private static final Set<String> FORTRAN_SEEDS =
            Syntax.words("$acc $ACC $omp $OMP subroutine SUBROUTINE function FUNCTION");

    private static final int MOST_HIDDEN_NAMES = 500;

    private final boolean fortran;
    private final Map<String, Macro> defined = new HashMap<>();
    private final Map<String, List<String>> users = new HashMap<>();
    private final Map<String, Set<String>> namesInside = new HashMap<>();

    /** At least how relevant each defined macro is, which spares rereading a long one for each rival. */
    private final Map<String, Integer> knownRelevance = new HashMap<>();

    private final Set<String> producers = new HashSet<>();

    Macros(boolean fortran) {
        this.fortran = fortran;
        producers.addAll(fortran ? FORTRAN_SEEDS : List.of("_Pragma", "__pragma"));
    }

    @Nullable
    Macro get(String name) {
        return defined.get(name);
    }

    boolean needsExpansion(String name) {
        return producers.contains(name);
    }

    void undefine(String name) {
        defined.remove(name);
        knownRelevance.remove(name);
    }

    /** A second definition comes from another branch of a conditional; the one for OpenACC is kept. */
    void define(Macro macro) {
        Set<String> inside = namesInside.computeIfAbsent(fold(macro.name()), name -> new HashSet<>());
        for (Token token : macro.body()) {
            if (token.isWord() && macro.parameter(token) < 0) {
                inside.add(fold(token.text()));
                if (producers.contains(token.text())) {
                    markProducer(macro.name());
                } else {
                    users.computeIfAbsent(token.text(), name -> new ArrayList<>())
                            .add(macro.name());
                }
            }
        }
        Macro old = defined.putIfAbsent(macro.name(), macro);
        int rival = old == null ? 0 : relevance(macro);
        if (old != null && rival > knownRelevance.getOrDefault(macro.name(), 0)) {
            int kept = relevance(old);
            defined.put(macro.name(), rival > kept ? macro : old);
            knownRelevance.put(macro.name(), Math.max(rival, kept));
        }
    }

    private void markProducer(String name) {
        Deque<String> work = new ArrayDeque<>(List.of(name));
        while (!work.isEmpty()) {
            String next = work.pop();
            if (producers.add(next)) {
                work.addAll(users.getOrDefault(next, List.of()));
            }
        }
    }

    private int relevance(Macro macro) {
        int relevance = 0;
        for (Token token : macro.body()) {
            relevance |= producers.contains(token.text()) ? 2 : 0;
            relevance |= token.text().toLowerCase(Locale.ROOT).contains("acc") ? 1 : 0;
        }
        return relevance;
    }

    /**
     * A construct's names, with all that hide in any definition of its macros counted as written.
     *
     * @param incomplete whether some of its statements are out of sight, so that any name may be written
     */
    Body body(Set<String> mentioned, Set<String> mayWrite, Set<String> arrays, boolean incomplete) {
        Deque<String> work = new ArrayDeque<>(mentioned);
        int hidden = 0;
        while (!work.isEmpty()) {
            Set<String> inside = namesInside.getOrDefault(work.pop(), Set.of());
            hidden += inside.size();
            if (hidden > MOST_HIDDEN_NAMES) {
                break;
            }
            for (String name : inside) {
                mayWrite.add(name);
                arrays.add(name);
                if (mentioned.add(name)) {
                    work.push(name);
                }
            }
        }
        Set<String> all = Collections.unmodifiableSet(mentioned);
        arrays.retainAll(mayWrite);
        return incomplete || hidden > MOST_HIDDEN_NAMES
                ? new Body(all, all, all)
                : new Body(all, Collections.unmodifiableSet(mayWrite), Collections.unmodifiableSet(arrays));
    }

    private String fold(String name) {
        return fortran ? name.toLowerCase(Locale.ROOT) : name;
    }
}
