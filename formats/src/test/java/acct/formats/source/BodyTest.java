package acct.formats.source;

import static acct.formats.source.Sources.index;
import static org.assertj.core.api.Assertions.assertThat;

import acct.formats.source.Directive.Body;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** In every example the question is whether {@code a} may be written. */
class BodyTest {
    private static Body inC(String statements) {
        String text = "#define CLEAR(i) a[i] = 0\nvoid f() {\n#pragma acc serial\n{\n" + statements + "\n}}";
        return index("cpp", text).directives().get(0).body();
    }

    private static Body inFortran(String statements) {
        String text =
                "#define CLEAR a = 0\nsubroutine s\nreal :: b(9)\nreal, dimension(:) :: c\n!$acc serial present(d)\n"
                        + statements + "\n!$acc end serial\nend";
        return index("F90", text).directives().get(0).body();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a = 1;",
                "a[i][j] += 1;",
                "a[i] <<= 1;",
                "a->x.y = 1;",
                "s.a[i] = 1;",
                "*a = 1;",
                "*(a + i) = 1;",
                "(*a).x = 1;",
                "*(double *)a = 1;",
                "*a++ = 1;",
                "++a[i];",
                "x = a[i]--;",
                "b[a++] = 0;",
                "(a[i])++;",
                "x = b[i] = a[i] = 0;",
                "(c ? a : b)[i] = 0;",
                "if (x) y = 1; else a[i] = 0;",
                "x = 1, a[i] = 0;",
                "p = &a[i];",
                "p = (char *)&a;",
                "g(a);",
                "x = g(1, a[i]);",
                "g(a + 1);",
                "x = sqrt(g(a[i]));",
                "g<int>(a);",
                "(*g)(a);",
                "table[k](a);",
                "a.clear();",
                "a[i].min(1);",
                "a(i, j) = 0;",
                "frexp(x, a);",
                "double *p = a;",
                "real *q = b, *p = a + 1;",
                "double &r = a[i];",
                "auto &&r = a[i];",
                "T<int> &r = a[i];",
                "double (*p)[3] = a;",
                "double *ps[] = {b, a};",
                "Ref r{a[i]};",
                "Ref r = {.to = a};",
                "auto &[x, y] = a[i];",
                "for (auto &x : a) x = 0;",
                "p = a; p[i] = 0;",
                "auto p = a; q = p; g(q);",
                "p = q = a; *p = 0;",
                "s.p = a; s.p[0] = 0;",
                "this->p = a; p[0] = 0;",
                "(p = a)[0] = 1;",
                "p = c ? b : a; p->x++;",
                "auto at = [&]() -> auto & { return a[0]; };",
                "x = a[0]; CLEAR(1);",
                "x = a[0];\n#include \"more.inc\"",
            })
    void cWrites(String statements) {
        assertThat(inC(statements).mayWrite()).contains("a");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "b[i] = a[i];",
                "b[a[i]] = 1;",
                "b[a[i]]++;",
                "g(b[a[i]]);",
                "b[i] += x * a[i] * 2;",
                "*p = *a;",
                "if (a[i] == 0 && a[j] <= 1) b[i] = 0;",
                "x = sqrtf(a[i]) + std::max(a[i], 1);",
                "x = mask & a[i];",
                "double t = a[i]; t += 1; b[i] = t;",
                "for (int k = a[i]; k < a[i + 1]; k++) s += b[k];",
                "b[i] = (double)(a[i]) + static_cast<int>(a[i]);",
                "b[i].x = a[i].x; /* a = 1 */ g(\"a = 1\");",
            })
    void cOnlyReads(String statements) {
        Body body = inC(statements);
        assertThat(body.mentioned()).contains("a");
        assertThat(body.mayWrite()).doesNotContain("a");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "A = 1",
                "a(i)%x(j) = 1",
                "g%a(i) = 1",
                "if (x > 0) a(i) = 1",
                "where (b > 0) a = 0",
                "x = 1; a = 2",
                "forall (i = 1:n) a(i) = 0",
                "do a = 1, n\nend do",
                "call g(a)",
                "if (x) call g(1, y=a(i))",
                "call a%reset()",
                "x = g(a(i))",
                "x = sqrt(g(a))",
                "if (g(a)) x = 1",
                "x = a%next()",
                "b(g(a)) = 1",
                "p => a(1:n)",
                "read *, a",
                "associate (p => a)\nend associate",
                "select rank (p => a)\nend select",
                "x = a(1)\nCLEAR",
                "x = a(1)\ninclude 'more.inc'",
            })
    void fortranWrites(String statements) {
        assertThat(inFortran(statements).mayWrite()).contains("a");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "b(i) = a(i)",
                "e(a(i)) = 1",
                "x = b(a(i)) + c(a(i)) + d(a(i))",
                "x = max(abs(a(i)), sum(a))",
                "if (a(i) == 0) b(i) = 1",
                "if (a(i) >= 0) then\nelse if (a(1) /= 0) then\nend if",
                "do i = 1, a(1)\nend do",
                "where (a > 0) b = a",
                "x = a(1) ! a = 1",
                "if (a(1) > 0) call g('a')",
            })
    void fortranOnlyReads(String statements) {
        Body body = inFortran(statements);
        assertThat(body.mentioned()).contains("a");
        assertThat(body.mayWrite()).doesNotContain("a");
    }

    @Test
    void aLoopInAnotherBranchMayWriteAnything() {
        String c = "#pragma acc parallel loop\n#if A\nfor (;;) x = a[0];\n#else\nfor (;;) a[0] = x;\n#endif";
        String fortran = "!$acc parallel loop\n#if A\ndo\nx = a\nend do\n#else\ndo\na = x\nend do\n#endif";
        assertThat(index("c", c).directives().get(0).body().mayWrite()).contains("a");
        assertThat(index("F90", fortran).directives().get(0).body().mayWrite()).contains("a");
    }

    @Test
    void onlyAComputeConstructsOwnStatementsCount() {
        SourceFile file =
                index("f90", "!$acc data\n!$acc kernels loop\ndo i = 1, n\nb(i) = a\nend do\na = 1\n!$acc end data");
        assertThat(file.directives().get(0).body()).isEqualTo(Body.EMPTY);
        assertThat(file.directives().get(1).body().mentioned()).containsExactlyInAnyOrder("i", "n", "a", "b");
        assertThat(file.directives().get(1).body().mayWrite()).containsExactlyInAnyOrder("i", "b");
    }

    @Test
    void macrosTooDeepToFollowMayWriteAnything() {
        StringBuilder text = new StringBuilder("#define M0 a[0]\n");
        for (int i = 1; i <= 600; i++) {
            text.append("#define M%d M%d\n".formatted(i, i - 1));
        }
        assertThat(index("c", text + "#pragma acc serial\nM600 = a[1];")
                        .directives()
                        .get(0)
                        .body()
                        .mayWrite())
                .contains("a");
    }
}
