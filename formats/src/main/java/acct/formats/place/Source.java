package acct.formats.place;

import acct.formats.source.Directive;
import acct.formats.source.SourceFile;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A source file that was found, and what its text shows about the space between lines. */
public final class Source {
    private final SourceFile file;
    private final String path;
    private final boolean newer;
    private final boolean relocated;
    private final List<Found> directives = new ArrayList<>();
    private @Nullable BitSet codeLines;
    private @Nullable String change;

    Source(SourceFile file, boolean newer, boolean relocated) {
        this.file = file;
        this.path = file.path().toString();
        this.newer = newer;
        this.relocated = relocated;
        for (Directive directive : file.directives()) {
            directives.add(new Found(this, directive, directives.size()));
        }
    }

    public SourceFile file() {
        return file;
    }

    public String path() {
        return path;
    }

    public List<Found> directives() {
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

    /** The innermost function around a line. */
    SourceFile.@Nullable Function functionAt(int line) {
        SourceFile.Function innermost = null;
        for (SourceFile.Function function : file.functions()) {
            if (function.line() <= line
                    && line <= function.endLine()
                    && (innermost == null || function.line() > innermost.line())) {
                innermost = function;
            }
        }
        return innermost;
    }

    boolean hasLineMarkers() {
        return file.directives().stream().anyMatch(directive -> directive.presumed() != null);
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
        return nextCode(line - 1) == line;
    }

    /** The first line after {@code line} that holds code or a directive; one past the end if there is none. */
    synchronized int nextCode(int line) {
        if (codeLines == null) {
            codeLines = findCode();
        }
        int next = codeLines.nextSetBit(line + 1);
        return next < 0 ? length() + 1 : next;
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
            while (inComment || text.startsWith("/*")) {
                int end = text.indexOf("*/", inComment ? 0 : 2);
                inComment = end < 0;
                text = inComment ? "" : text.substring(end + 2).strip();
                if (inComment) {
                    break;
                }
            }
            code.set(line, !text.isEmpty() && !text.startsWith("//"));
        }
        for (Directive directive : file.directives()) {
            code.set(directive.line(), directive.lastLine() + 1);
        }
        return code;
    }
}
