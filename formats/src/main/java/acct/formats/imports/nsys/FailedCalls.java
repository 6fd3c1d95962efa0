package acct.formats.imports.nsys;

import acct.formats.imports.trace.ImportedProcess;
import acct.formats.imports.trace.ImportedStep;
import acct.formats.notes.errors.CudaErrors;
import acct.formats.notes.errors.Failure;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One process's CUDA calls that returned an error. */
final class FailedCalls {
    private static final int MOST_REPEATS_KEPT = 3;
    private static final int MOST_KINDS = 1000;
    private static final int SHUTTING_DOWN = 4;

    /** Not ready, peer access is enabled already, and memory is registered already. */
    static final String ANSWERS = "600, 704, 712";

    /** What libraries get when they ask about a pointer, a context or a symbol that may not be there. */
    private static final Set<Integer> ANSWERS_TO_QUESTIONS = Set.of(1, 3, 4, 201, 500, 709, 801);

    private static final Pattern QUESTION = Pattern.compile("(?!.*(LastError|Symbol)).*(Get|RetainAllocationHandle).*");

    private final ImportedProcess process;
    private final Map<String, List<Failure>> kept = new HashMap<>();

    FailedCalls(ImportedProcess process) {
        this.process = process;
    }

    /** {@code within} is the OpenACC operation in which the call lies. */
    void take(String call, int code, long thread, long endNs, @Nullable ImportedStep within) {
        String message = CudaErrors.message(call, code);
        if ((ANSWERS_TO_QUESTIONS.contains(code) && QUESTION.matcher(call).matches())
                || (kept.size() == MOST_KINDS && !kept.containsKey(message))) {
            return;
        }
        List<Failure> same = kept.computeIfAbsent(message, any -> new ArrayList<>());
        if (same.size() == MOST_REPEATS_KEPT) {
            same.get(same.size() - 1).repeats++;
            return;
        }
        Failure error = Failure.ofCuda(call, code, 0);
        error.timeNs = endNs;
        error.teardown = code == SHUTTING_DOWN;
        same.add(error);
        process.add(error, thread, within);
    }
}
