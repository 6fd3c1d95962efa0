package acct.formats.place;

import acct.formats.source.Directive;
import acct.formats.source.SourceFile;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A source file that was found, and what its text shows about the space between lines. */
public final class Source {
    private final SourceFile file;
    private final String path;
    private final boolean newer;
    private final boolean relocated;
    private final List<FoundDirective> directives = new ArrayList<>();
    private final Map<@Nullable String, List<FoundDirective>> byFunction = new HashMap<>();
    private final Spans<FoundDirective> extents;
    private final Spans<SourceFile.Function> functions;
    private final boolean hasLineMarkers;
    private @Nullable BitSet codeLines;
    private @Nullable String change;

    Source(SourceFile file, boolean newer, boolean relocated) {
        this.file = file;
        this.path = file.path().toString();
        this.newer = newer;
        this.relocated = relocated;
        for (Directive directive : file.directives()) {
            FoundDirective found = new FoundDirective(this, directive, directives.size());
            directives.add(found);
            byFunction
                    .computeIfAbsent(directive.function(), any -> new ArrayList<>())
                    .add(found);
        }
        extents = new Spans<>(
                directives,
                found -> found.directive().line(),
                found -> found.directive().endLine());
        functions = new Spans<>(file.functions(), SourceFile.Function::line, SourceFile.Function::endLine);
        hasLineMarkers = file.directives().stream().anyMatch(directive -> directive.presumed() != null);
    }

    public SourceFile file() {
        return file;
    }

    public String path() {
        return path;
    }

    public List<FoundDirective> directives() {
        return directives;
    }

    /** It was saved after the program was built. */
    public boolean isNewer() {
        return newer;
    }

    /** Its age does not vouch for it, so it must fit the recording. */
    boolean needsProof() {
        return newer || relocated;
    }

    /** How it differs from what was compiled; null if it is not known to. */
    public @Nullable String change() {
        return change;
    }

    void markChanged(String how) {
        change = how;
    }

    /** The directives of all functions of that name. */
    List<FoundDirective> directivesIn(@Nullable String function) {
        return byFunction.getOrDefault(function, List.of());
    }

    /** The directives of one function, without those of the functions that it contains. */
    List<FoundDirective> directivesOf(SourceFile.Function function) {
        return extents.touching(function.line(), function.endLine()).stream()
                .filter(found -> function.equals(functionAt(found.directive().line())))
                .toList();
    }

    /** The directives whose constructs hold the line, or the code right before or after it. */
    List<FoundDirective> directivesNear(int line) {
        return line < 0 || line > length()
                ? List.of()
                : extents.touching(codeLines().previousSetBit(line - 1), nextCode(line));
    }

    /** The innermost function around a line. */
    SourceFile.@Nullable Function functionAt(int line) {
        SourceFile.Function innermost = null;
        for (SourceFile.Function function : functions.touching(line, line)) {
            if (innermost == null || function.line() > innermost.line()) {
                innermost = function;
            }
        }
        return innermost;
    }

    boolean hasLineMarkers() {
        return hasLineMarkers;
    }

    int length() {
        return file.lines().size();
    }

    /** The line without its indentation; empty past the end. */
    String text(int line) {
        return line < 1 || line > length() ? "" : file.lines().get(line - 1).strip();
    }

    /** Whether only blank lines and comments lie between the two lines. */
    public boolean areNeighbours(int before, int after) {
        return before < after && after <= length() && nextCode(before) >= after;
    }

    boolean isCode(int line) {
        return line > 0 && codeLines().get(line);
    }

    /** The first line after {@code line} that holds code or a directive; one past the end if there is none. */
    int nextCode(int line) {
        int next = line >= length() ? -1 : codeLines().nextSetBit(Math.max(0, line + 1));
        return next < 0 ? length() + 1 : next;
    }

    private synchronized BitSet codeLines() {
        if (codeLines == null) {
            codeLines = findCode();
        }
        return codeLines;
    }

    private BitSet findCode() {
        BitSet code = new BitSet();
        boolean fixedForm = file.fixedForm();
        boolean inComment = false;
        for (int line = 1; line <= length(); line++) {
            String text = text(line);
            if (file.fortran()) {
                String raw = file.lines().get(line - 1);
                boolean fixedComment = fixedForm && !raw.isEmpty() && "cC*".indexOf(raw.charAt(0)) >= 0;
                code.set(line, !text.isEmpty() && !text.startsWith("!") && !fixedComment);
                continue;
            }
            int at = 0;
            while (at < text.length() && (inComment || text.startsWith("/*", at))) {
                int end = text.indexOf("*/", inComment ? at : at + 2);
                inComment = end < 0;
                at = inComment ? text.length() : end + 2;
                while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
                    at++;
                }
            }
            code.set(line, at < text.length() && !text.startsWith("//", at));
        }
        for (Directive directive : file.directives()) {
            code.set(directive.line(), directive.lastLine() + 1);
        }
        return code;
    }
}
