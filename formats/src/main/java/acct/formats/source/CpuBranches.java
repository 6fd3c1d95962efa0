package acct.formats.source;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the lines at which a program does otherwise under GCC on a CPU than it does on a GPU. */
public final class CpuBranches {
    private static final Pattern CONDITIONAL = Pattern.compile("\\s*#\\s*(if|elif|endif)");
    private static final Pattern COMPILER = Pattern.compile("__NVCOMPILER|__PGI|_CRAY|__GNUC__|__GFORTRAN__|__CUDA");
    private static final Pattern OPENACC = Pattern.compile("(?i)pragma\\s+acc\\b|\\$acc\\b|\\bacc_\\w");
    private static final Pattern ON_DEVICE = Pattern.compile("(?i)(?<!\\w)acc_on_device\\s*\\(");
    private static final int OTHER = 0;

    private CpuBranches() {}

    /** Those that call acc_on_device, and those that test for a compiler around some OpenACC. */
    public static List<Integer> in(List<String> lines) {
        TreeSet<Integer> found = new TreeSet<>();
        // For each open conditional, the line of the innermost test for a compiler.
        Deque<Integer> open = new ArrayDeque<>(List.of(OTHER));
        for (int line = 1; line <= lines.size(); line++) {
            String text = lines.get(line - 1);
            Matcher conditional = CONDITIONAL.matcher(text);
            if (conditional.lookingAt()) {
                int test = conditional.group(1).equals("if") || open.size() == 1 ? open.element() : open.pop();
                if (!conditional.group(1).equals("endif")) {
                    open.push(COMPILER.matcher(text).find() ? line : test);
                }
            } else if (ON_DEVICE.matcher(text).find()) {
                found.add(line);
            } else if (open.element() != OTHER && OPENACC.matcher(text).find()) {
                found.add(open.element());
            }
        }
        return List.copyOf(found);
    }
}
