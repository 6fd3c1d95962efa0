package acct.formats.source;

import acct.formats.source.Directive.Presumed;
import acct.formats.source.Macros.Macro;
import acct.formats.source.Token.Kind;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Follows one file's {@code #} lines, in any language: macros, includes, line markers and {@code #if 0}. */
final class Preprocessor {
    /** What a file does to the macros of the files that include it. */
    sealed interface Effect {}

    private record Define(Macro macro) implements Effect {}

    private record Undefine(String name) implements Effect {}

    record Header(Path path, List<Effect> effects) implements Effect {}

    interface Headers {
        /** Finds and reads an included file; null if it cannot be had. */
        @Nullable
        Header find(String name, boolean quoted, Preprocessor includer);
    }

    final Language language;
    final int depth;
    final Macros macros;
    final MacroExpander expander;
    private final Header self;
    private final Headers headers;
    private final Set<Path> includes = new LinkedHashSet<>();
    private final Set<Path> applied;
    private final TreeMap<Integer, Presumed> markers = new TreeMap<>();
    private String presumedFile;
    private int deadDepth;
    private long keptTokens;

    /** @param includer whose macros the file sees; null if it is read on its own */
    Preprocessor(Header self, Language language, @Nullable Preprocessor includer, Headers headers) {
        this.self = self;
        this.language = language;
        this.headers = headers;
        depth = includer == null ? 0 : includer.depth + 1;
        macros = includer == null ? new Macros(language != Language.C) : includer.macros;
        applied = includer == null ? new HashSet<>() : includer.applied;
        expander = new MacroExpander(macros);
        presumedFile = String.valueOf(self.path().getFileName());
        applied.add(self.path());
    }

    /** Counts tokens that stay in memory until the file has been read; a negative count gives some back. */
    void keep(int tokens) {
        keptTokens += tokens;
        SourceLimits.requireTokens(keptTokens);
    }

    boolean skipping() {
        return deadDepth > 0;
    }

    List<Path> includes() {
        return List.copyOf(includes);
    }

    @Nullable
    Presumed presumed(int line) {
        Map.Entry<Integer, Presumed> marker = markers.floorEntry(line);
        return marker == null
                ? null
                : new Presumed(marker.getValue().file(), marker.getValue().line() + line - marker.getKey());
    }

    /** Acts on a line that starts with {@code #}, and returns the marker that it leaves among the statements. */
    @Nullable
    Kind accept(List<Token> line, int lastLine) {
        String command = Token.at(line, 1).text();
        Kind branch = branch(command, line);
        if (branch != null || skipping()) {
            return branch;
        }
        Token operand = Token.at(line, 2);
        if (command.equals("define") && operand.isWord()) {
            keep(line.size());
            apply(new Define(Macro.of(line)));
        } else if (command.equals("undef")) {
            apply(new Undefine(operand.text()));
        } else if (command.equals("include")) {
            String name = Token.spell(line, 2);
            int end = name.indexOf(operand.is("<") ? '>' : '"', 1);
            if (end > 0) {
                include(name.substring(1, end), !operand.is("<"));
            }
            return Kind.INCLUDE;
        } else {
            mark(line, command.equals("line") ? 2 : 1, lastLine + 1);
        }
        return null;
    }

    private @Nullable Kind branch(String command, List<Token> line) {
        switch (command) {
            case "if", "ifdef", "ifndef" -> {
                deadDepth += skipping() || isNever(line) ? 1 : 0;
                return Kind.IF;
            }
            case "else", "elif", "elifdef", "elifndef" -> {
                deadDepth = deadDepth > 1 ? deadDepth : isNever(line) ? 1 : 0;
                return Kind.ELSE;
            }
            case "endif" -> {
                deadDepth = Math.max(0, deadDepth - 1);
                return Kind.ENDIF;
            }
            default -> {
                return null;
            }
        }
    }

    private static boolean isNever(List<Token> line) {
        String condition = Token.spell(line, 2).replace(" ", "");
        return condition.equals("0")
                || condition.equals("(0)")
                || condition.equals("false")
                || (condition.startsWith("0&&") && !condition.contains("||"));
    }

    private void mark(List<Token> line, int numberAt, int nextLine) {
        String number = Token.at(line, numberAt).text();
        if (!number.isEmpty() && number.length() <= 9 && number.chars().allMatch(c -> c >= '0' && c <= '9')) {
            String file = Token.at(line, numberAt + 1).text();
            presumedFile = file.startsWith("\"") ? unquote(file) : presumedFile;
            markers.put(nextLine, new Presumed(presumedFile, Integer.parseInt(number)));
        }
    }

    /** The content of a C string literal, as {@code _Pragma} reads it. */
    static String unquote(String literal) {
        int start = literal.indexOf('"') + 1;
        return literal.substring(start, Math.max(start, literal.length() - 1))
                .replace("\\\"", "\"")
                .replace("\\\\", "\\");
    }

    void include(String name, boolean quoted) {
        Header header = headers.find(name, quoted, this);
        if (header != null) {
            includes.add(header.path());
            apply(header);
        }
    }

    private void apply(Effect first) {
        self.effects().add(first);
        Deque<Iterator<Effect>> work = new ArrayDeque<>();
        work.push(List.of(first).iterator());
        while (!work.isEmpty()) {
            if (!work.element().hasNext()) {
                work.pop();
                continue;
            }
            Effect effect = work.element().next();
            if (effect instanceof Define define) {
                macros.define(define.macro());
            } else if (effect instanceof Undefine undefine) {
                macros.undefine(undefine.name());
            } else if (effect instanceof Header header && applied.add(header.path())) {
                work.push(header.effects().iterator());
            }
        }
    }
}
