package acct.formats.source;

import static acct.formats.source.Sources.clauses;
import static acct.formats.source.Sources.extents;
import static acct.formats.source.Sources.functions;
import static acct.formats.source.Sources.index;
import static org.assertj.core.api.Assertions.assertThat;

import acct.formats.source.Directive.Presumed;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CSourceTest {
    @Test
    void continuationsAndCommentsAreRemovedFromTheText() {
        SourceFile file = index("c", """
                void f(void) {
                  # pragma  acc parallel loop \\
                      pcopy(a[0:n], b) /* two
                      lines */ async(1) // done
                  for (;;) {
                  }
                }
                """);
        Directive directive = file.directives().get(0);
        assertThat(extents(file)).containsExactly("2-4-6 parallel loop");
        assertThat(directive.text()).isEqualTo("parallel loop pcopy(a[0:n], b) async(1)");
        assertThat(clauses(directive)).containsExactly("copy(a[0:n]|b)", "async(1)");
        assertThat(directive.function()).isEqualTo("f");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            wait;                                               ''
            wait(1, 2) async(3);                                wait(1|2) async(3)
            wait (devnum: 1 : queues: 4, 5);                    wait(4|5)
            update host(a[:n]), if(x ? y : z);                  self(a[:n]) if(x ? y : z)
            data copyin(always, readonly: a, ns::b[f(1, 2)]);   copyin(a|ns::b[f(1, 2)])
            loop gang(num: 4, static: *) reduction(max: m, k);  gang(4|*) reduction(m|k)
            enter data present_or_create(p) async;              create(p) async()
            routine(f) seq;                                     routine(f) seq()
            """)
    void clausesLoseTheirModifiersAndOldNames(String text, String expected) {
        Directive directive = index("c", "#pragma acc " + text).directives().get(0);
        assertThat(String.join(" ", clauses(directive))).isEqualTo(expected);
    }

    @Test
    void commentsStringsAndDeadBranchesHoldNoDirectives() {
        SourceFile file = index("cpp", """
                /*
                #pragma acc wait(1)
                */
                // continued \\
                #pragma acc wait(2)
                auto s = R"x(
                )"
                #pragma acc wait(3)
                )x", t = "\\" /* _Pragma(\\"acc wait\\")"; int n = 1'000; char c = '"';
                #if 0
                it's dead
                #ifdef A
                #else
                #pragma acc wait(4)
                #endif
                #elif B
                #pragma acc wait(5)
                #else
                #pragma acc wait(6)
                #endif
                """);
        assertThat(file.directives()).extracting(Directive::text).containsExactly("wait(5)", "wait(6)");
    }

    @Test
    void aConstructEndsWithItsStatement() {
        assertThat(extents(index("c", """
                void f(void) {
                #pragma acc data copy(a)
                #pragma acc kernels
                  if (a)
                    for (;;) b();
                  else if (c) {
                  } else
                    do x++;
                    while (x);
                #pragma acc parallel
                  {
                #pragma acc loop
                    EACH(i)
                    {
                #pragma acc atomic
                      s += (struct p){1,
                                      2}.x;
                    }
                #pragma acc wait
                  }
                  g();
                }
                """)))
                .containsExactly(
                        "2-2-9 data",
                        "3-3-9 kernels",
                        "10-10-20 parallel",
                        "12-12-18 loop",
                        "15-15-17 atomic",
                        "19-19-19 wait");
    }

    @Test
    void bracesThatEachBranchOpensCountOnce() {
        SourceFile file = index("c", """
                #ifdef A
                void f(int n) {
                #pragma acc parallel loop
                  for (;;) {
                #else
                void f(void) {
                #pragma acc kernels
                  while (1) {
                #endif
                  }
                }
                void g(void) {
                #ifdef A
                  if (a) {
                #endif
                #ifndef A
                  if (b) {
                #endif
                  }
                }
                void h(void) {}
                """);
        assertThat(extents(file)).containsExactly("3-3-10 parallel loop", "7-7-10 kernels");
        assertThat(functions(file)).containsExactly("f 2-11", "g 12-20", "h 21-21");
    }

    @Test
    void functionsAreNamedWithoutTheirScope() {
        SourceFile file = index("cpp", """
                namespace n { extern "C" {
                int table[] = {1, 2};
                template <class T = std::function<void(int)>> struct __attribute__((packed)) V : B<T> {
                 public:
                  V(int n) : size{n}, data(new T[n]) {}
                  ~V() noexcept(true) {}
                  T &operator()(int i) const { return data[i]; }
                  bool operator < (const V &o) const { return true; }
                  V &operator=(const V &) = default;
                  operator bool() { return true; }
                };
                template <> auto V<int>::fill<2>(int x) -> std::pair<int, int> {
                  each([&](int i) {
                #pragma acc wait
                  });
                }
                auto twice = [](int x) { return 2 * x; };
                struct p *old(a, b) int a; struct q *b; {}
                }}
                #pragma acc routine seq
                """);
        assertThat(functions(file))
                .containsExactly(
                        "V 5-5",
                        "~V 6-6",
                        "operator() 7-7",
                        "operator< 8-8",
                        "operator bool 10-10",
                        "fill 12-16",
                        "twice 17-17",
                        "old 18-18");
        assertThat(file.directives()).extracting(Directive::function).containsExactly("fill", null);
    }

    @Test
    void macrosProduceDirectivesWhereTheyAreUsed() {
        SourceFile file = index("c", """
                #define LOOP(q, ...) ACC(parallel loop async(q) __VA_ARGS__)
                #define STRING(...) #__VA_ARGS__
                #ifndef _OPENACC
                #define ACC(...)
                #else
                #define ACC(...) _Pragma(STRING(acc __VA_ARGS__))
                #endif
                #define MOVE(way, x) ACC(update way##ice(x))
                #define ALIAS MOVE
                #define KIND serial
                void f(void) {
                  _Pragma("acc wait(1)")
                  LOOP(2,
                       copy(a, b))
                  for (;;)
                    g();
                  ALIAS(dev, a);
                #pragma acc KIND
                  g();
                #undef ACC
                  ACC(wait)
                }
                """);
        assertThat(extents(file))
                .containsExactly("12-12-12 wait", "13-14-16 parallel loop", "17-17-17 update", "18-18-19 serial");
        assertThat(file.directives()).extracting(Directive::macro).containsExactly(null, "LOOP", "ALIAS", null);
        assertThat(file.directives())
                .extracting(Directive::text)
                .containsExactly("wait(1)", "parallel loop async(2) copy(a, b)", "update device(a)", "serial");
    }

    @Test
    void macrosThatNeverStopAreLeftAlone() {
        StringBuilder text =
                new StringBuilder("#define SELF SELF _Pragma(\"acc wait(1)\")\n#define M0 _Pragma(\"x\")\n");
        for (int i = 1; i <= 60; i++) {
            text.append("#define M%d M%d M%d\n".formatted(i, i - 1, i - 1));
        }
        assertThat(index("c", text + "M60\nSELF\n#pragma acc wait(2)").directives())
                .extracting(Directive::text)
                .containsExactly("wait(1)", "wait(2)");
    }

    @Test
    void lineMarkersGiveThePresumedPlace() {
        SourceFile file = index("c", """
                #pragma acc wait
                #line 40 "gen/model.y"

                #pragma acc wait
                #line 7
                #pragma acc wait
                # 3 "a b.h" 1
                #pragma acc wait
                """);
        assertThat(file.directives())
                .extracting(Directive::presumed)
                .containsExactly(
                        null,
                        new Presumed("gen/model.y", 41),
                        new Presumed("gen/model.y", 7),
                        new Presumed("a b.h", 3));
    }

    @Test
    void deepNestingOverflowsNothing() {
        int depth = 20_000;
        String text = "void f(void) {\n" + "#pragma acc kernels\nif (x) {\n".repeat(depth) + "a = " + "(".repeat(depth)
                + "b" + ")".repeat(depth) + ";" + "}".repeat(depth) + "\n}";
        assertThat(index("c", text).directives()).hasSize(depth).allMatch(d -> d.endLine() == 2 * depth + 2);
    }
}
