package acct.formats.source;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How a file is read. C stands for C++ and CUDA too. */
enum Language {
    C,
    FREE_FORM,
    FIXED_FORM;

    static final int CONTINUATION_COLUMN = 5;
    static final int FIXED_WIDTH = 72;

    /** @param includer the language of the including file, if there is one */
    static Language of(Path file, List<String> lines, @Nullable Language includer) {
        String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
        return switch (name.substring(name.lastIndexOf('.') + 1)) {
            case "c", "cc", "cpp", "cxx", "c++", "cu", "cuh", "hh", "hpp", "hxx", "i", "ii" -> C;
            case "f90", "f95", "f03", "f08", "f18", "cuf", "fypp" -> FREE_FORM;
            case "f", "for", "ftn", "f77", "fpp" -> formOf(lines);
            default -> includer != null ? includer : hasFortranDirective(lines) ? formOf(lines) : C;
        };
    }

    boolean hasCommentInColumnOne(String line) {
        return this == FIXED_FORM && !line.isEmpty() && "cC*!".indexOf(line.charAt(0)) >= 0;
    }

    static int indentOf(String line) {
        int indent = 0;
        while (indent < line.length() && line.charAt(indent) <= ' ') {
            indent++;
        }
        return indent;
    }

    /** Many projects compile .F and .fpp files with a free-form flag, so the lines that fit only one form vote. */
    private static Language formOf(List<String> lines) {
        int free = 0;
        for (String line : lines) {
            int indent = indentOf(line);
            char first = indent < line.length() ? line.charAt(indent) : '!';
            if (first == '!' || first == '#' || line.startsWith("\t")) {
                continue;
            }
            if (FIXED_FORM.hasCommentInColumnOne(line)
                    || (indent == CONTINUATION_COLUMN && !Character.isLetter(first))) {
                free--;
            } else if ((indent < CONTINUATION_COLUMN && Character.isLetter(first))
                    || (line.endsWith("&") && line.length() <= FIXED_WIDTH)) {
                free++;
            }
        }
        return free > 0 ? FREE_FORM : FIXED_FORM;
    }

    private static boolean hasFortranDirective(List<String> lines) {
        boolean found = false;
        for (String line : lines) {
            if (line.startsWith("#pragma", indentOf(line)) || line.endsWith(";")) {
                return false;
            }
            found |= !line.isBlank() && line.regionMatches(true, indentOf(line) + 1, "$acc", 0, 4);
        }
        return found;
    }
}
