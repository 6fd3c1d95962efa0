package acct.cli;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes seeded random OpenACC programs in C, and plays each step to an {@link Oracle} as it would run. */
final class RandomProgram {
    static final int LENGTH = 64;
    private static final int ARRAYS = 3;
    private static final List<Integer> QUEUES = List.of(-1, 0, 1, 2);

    private final Random random;
    private final boolean exact;
    private final TreeSet<Integer> caseStarts = new TreeSet<>();
    private final List<String> lines = new ArrayList<>();
    private final Oracle oracle = new Oracle();

    /** A directive's effect in a given iteration of the loop around it. */
    private interface Step {
        void play(int iteration);
    }

    /** @param exact whether it has host statements and kernels that touch some elements, as for `acct cc` */
    RandomProgram(long seed, int cases, boolean exact) {
        this.exact = exact;
        random = new Random(seed);
        lines.add("#include <openacc.h>");
        lines.add("static double v0[" + LENGTH + "], v1[" + LENGTH + "], v2[" + LENGTH + "];");
        for (int i = 0; i < cases; i++) {
            lines.add("static void case" + i + "(void) {");
            caseStarts.add(lines.size());
            if (exact) {
                lines.add("for (int i = 0; i < " + LENGTH + "; i++) v0[i] = v1[i] = v2[i] = 0;");
            }
            // The first array stays present, so that updates and present clauses are valid anywhere.
            lines.add("#pragma acc enter data " + (exact ? "copyin" : "create") + "(v0)");
            oracle.operation(lines.size(), null, List.of()).enter(0, exact);
            block(2 + random.nextInt(8), 0, false).play(0);
            lines.add("#pragma acc wait");
            lines.add("#pragma acc exit data delete(v0, v1, v2) finalize");
            oracle.startAfresh();
            lines.add("}");
        }
        lines.add("int main(void) {");
        IntStream.range(0, cases).forEach(i -> lines.add("case" + i + "();"));
        lines.add("}");
    }

    String text() {
        return String.join("\n", lines) + "\n";
    }

    /** The first line of the function that holds a line. */
    int caseOf(int line) {
        return caseStarts.floor(line);
    }

    Oracle oracle() {
        return oracle;
    }

    private Step block(int length, int depth, boolean inLoop) {
        List<Step> steps = new ArrayList<>();
        for (int i = 0; i < length; i++) {
            if (exact && random.nextInt(3) == 0) {
                steps.add(hostStatement());
            }
            steps.add(
                    switch (random.nextInt(depth < 2 ? 12 : 10)) {
                        case 0, 1, 2 -> update(inLoop);
                        case 3, 4 -> kernel();
                        case 5 -> enterOrExit();
                        case 6, 7, 8 -> waitDirective();
                        case 9 -> test();
                        case 10 -> region(depth, inLoop);
                        default -> inLoop ? kernel() : loop(depth);
                    });
        }
        return iteration -> steps.forEach(step -> step.play(iteration));
    }

    private Step loop(int depth) {
        lines.add("for (int r = 0; r < 4; r++) {");
        Step body = block(1 + random.nextInt(3), depth + 1, true);
        lines.add("}");
        return outer -> IntStream.range(0, 4).forEach(body::play);
    }

    private Step region(int depth, boolean inLoop) {
        int array = 1 + random.nextInt(ARRAYS - 1);
        int clause = random.nextInt(4);
        int line = add("#pragma acc data " + dataClause(clause, array));
        lines.add("{");
        Step body = block(1 + random.nextInt(3), depth + 1, inLoop);
        lines.add("}");
        return iteration -> {
            oracle.operation(line, null, List.of()).hold(array, (clause & 1) != 0);
            body.play(iteration);
            oracle.operation(line, null, List.of()).release(array, (clause & 2) != 0);
        };
    }

    private Step kernel() {
        int array = random.nextInt(ARRAYS);
        int clause = random.nextInt(4);
        Integer queue = queue();
        List<Integer> waits = waits();
        int line = add("#pragma acc parallel loop " + dataClause(clause, array) + clauses(queue, waits));
        if (exact) {
            Statement statement = statement(array, true);
            return iteration -> oracle.operation(line, queue, waits)
                    .hold(array, (clause & 1) != 0)
                    .statement(false, array, statement.elements(), statement.uses())
                    .release(array, (clause & 2) != 0);
        }
        lines.add("for (int i = 0; i < " + LENGTH + "; i++) v" + array + "[i] = i;");
        return iteration -> oracle.operation(line, queue, waits)
                .hold(array, (clause & 1) != 0)
                .kernel(array)
                .release(array, (clause & 2) != 0);
    }

    private record Statement(BitSet elements, List<Oracle.Use> uses) {}

    /** A loop over evenly spaced or scattered elements. */
    private Statement statement(int array, boolean inKernel) {
        int first = random.nextInt(LENGTH);
        int count = 1 + random.nextInt(16);
        int step = List.of(1, 1, 2, 4, LENGTH - 2, 27).get(random.nextInt(6));
        BitSet elements = new BitSet();
        IntStream.range(0, count).forEach(i -> elements.set((first + i * step) % LENGTH));
        String loop = "for (int i = 0; i < " + count + "; i++) {";
        String element = "v" + array + "[(" + first + " + i * " + step + ") % " + LENGTH + "]";
        int form = random.nextInt(inKernel ? 5 : 4);
        lines.add(loop
                + List.of("double x = @;", "@ = i;", "@ += 1;", "@ = i; double x = @;", "\n#pragma acc atomic\n@ += 1;")
                        .get(form)
                        .replace("@", element)
                + "}");
        lines.addAll(List.of(lines.remove(lines.size() - 1).split("\n", -1)));
        List<List<Oracle.Use>> uses = List.of(
                List.of(Oracle.Use.READ),
                List.of(Oracle.Use.WRITE),
                List.of(Oracle.Use.READ, Oracle.Use.WRITE),
                List.of(Oracle.Use.WRITE, Oracle.Use.READ),
                List.of(Oracle.Use.ATOMIC));
        return new Statement(elements, uses.get(form));
    }

    private Step hostStatement() {
        int array = random.nextInt(ARRAYS);
        Statement statement = statement(array, false);
        int line = lines.size();
        // Between two calls only the first line to touch an element is named, so a call that orders nothing follows.
        lines.add("acc_get_num_devices(acc_device_host);");
        return iteration ->
                oracle.operation(line, null, List.of()).statement(true, array, statement.elements(), statement.uses());
    }

    private Step update(boolean inLoop) {
        boolean upload = random.nextBoolean();
        int start = 8 * random.nextInt(3);
        int stride = inLoop ? 4 * random.nextInt(3) : 0;
        int length = 4 + 4 * random.nextInt(4);
        Integer queue = queue();
        List<Integer> waits = waits();
        String section = "(v0[" + start + (stride == 0 ? "" : " + r * " + stride) + ":" + length + "])";
        int line = add("#pragma acc update " + (upload ? "device" : "self") + section + clauses(queue, waits));
        return iteration -> oracle.operation(line, queue, waits).copy(0, upload, start + iteration * stride, length);
    }

    private Step enterOrExit() {
        int array = 1 + random.nextInt(ARRAYS - 1);
        boolean enter = random.nextBoolean();
        boolean copies = random.nextBoolean();
        boolean finalize = !enter && random.nextBoolean();
        Integer queue = queue();
        List<Integer> waits = waits();
        String directive =
                enter ? "enter data " + (copies ? "copyin" : "create") : "exit data " + (copies ? "copyout" : "delete");
        int line = add("#pragma acc " + directive + "(v" + array + ")" + (finalize ? " finalize" : "")
                + clauses(queue, waits));
        return enter
                ? iteration -> oracle.operation(line, queue, waits).enter(array, copies)
                : iteration -> oracle.operation(line, queue, waits).exit(array, copies, finalize);
    }

    private Step waitDirective() {
        Integer queue = random.nextBoolean() ? null : queue();
        List<Integer> some = waits();
        List<Integer> waits = some.isEmpty() ? QUEUES : some;
        int line = add("#pragma acc wait" + (some.isEmpty() ? "" : list(some)) + clauses(queue, List.of()));
        return iteration -> oracle.operation(line, queue, waits);
    }

    private Step test() {
        int awaited = QUEUES.get(random.nextInt(QUEUES.size()));
        int line = add("while (!acc_async_test(" + (awaited < 0 ? "acc_async_noval" : awaited) + ")) continue;");
        return iteration -> oracle.operation(line, null, List.of(awaited));
    }

    private int add(String line) {
        lines.add(line);
        return lines.size();
    }

    private Integer queue() {
        return random.nextInt(5) == 0 ? null : QUEUES.get(random.nextInt(QUEUES.size()));
    }

    private List<Integer> waits() {
        return random.nextBoolean()
                ? List.of()
                : random.ints(1 + random.nextInt(2), 0, 3).distinct().boxed().toList();
    }

    private static String dataClause(int clause, int array) {
        return List.of("create", "copyin", "copyout", "copy").get(clause) + "(v" + array + ")";
    }

    private static String clauses(Integer queue, List<Integer> waits) {
        return (waits.isEmpty() ? "" : " wait" + list(waits))
                + (queue == null ? "" : queue < 0 ? " async" : " async(" + queue + ")");
    }

    private static String list(List<Integer> queues) {
        return queues.stream().map(String::valueOf).collect(Collectors.joining(", ", "(", ")"));
    }
}
