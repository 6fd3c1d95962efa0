package acct.formats.imports.counters;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import acct.formats.InputException;
import acct.formats.dataset.Count;
import acct.formats.dataset.Counter;
import acct.formats.dataset.Dataset;
import acct.formats.dataset.HealthRow;
import acct.formats.dataset.Names;
import acct.formats.dataset.Pass;
import acct.formats.dataset.PassReader;
import acct.formats.dataset.ProcessRow;
import acct.formats.dataset.Tables;
import acct.formats.imports.Import;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PerfStatTest {
    @TempDir
    Path folder;

    private Dataset convert(String text) throws IOException {
        Path file = Files.writeString(folder.resolve("perf.txt"), text);
        return Import.of(List.of(file)).convert(Files.createTempDirectory(folder, "out"), null);
    }

    /** Each count as "PROCESS KIND NAME VALUE COVERAGE". */
    private List<String> counts(String text) throws IOException {
        Dataset dataset = convert(text);
        List<String> counts = new ArrayList<>();
        for (ProcessRow process : dataset.all(Tables.PROCESSES)) {
            try (PassReader passes = new PassReader(dataset, process.process())) {
                for (Pass pass = passes.next(); pass != null; pass = passes.next()) {
                    for (Count count : pass.counts) {
                        counts.add(process.process() + " " + Names.of(pass.kind) + " "
                                + count.counter().name() + " " + count.value() + " " + count.coverage());
                    }
                }
            }
        }
        return counts;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"1,234,567,,cycles,100,100.00,,", "\"1,234\",,cycles,100,100.00,,", "1.234;;cycles;100;100,00;;"
            })
    void aCountThatASpreadsheetHasGroupedIsLeftOutAndNamed(String line) throws IOException {
        String text = "7,,instructions,100,100.00,,\n" + line + "\n";

        assertThat(counts(text)).singleElement().asString().contains("instructions 7");
        assertThat(convert(text).all(Tables.HEALTH)).singleElement().asString().contains("line 2");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "1,101.01|12,345,678|.", "1.101,01|12.345.678|,", "1\u202f101,01|12\u202f345\u202f678|,",
                        "1 101,01|12 345 678|,",
                "1\u2019101.01|12\u2019345\u2019678|.", "1,101.01|1,23,45,678|.", "1101.01|12345678|.",
                        "1101.01|1234,5678|."
            })
    void textReadsTheSameInEveryLocale(String clock, String cycles, String mark) throws IOException {
        String text = """
                7 apples
                no newline Performance counter stats for './app' (3 runs):

                   %s msec task-clock   #    0~999 CPUs utilized   ( +-  0~10%% )
                   %s      cycles       #    3~308 GHz             ( +-  1~00%% )  (50~00%%)
                   5       instructions #    1~31  insn per cycle
                                        #    0~02  stalled cycles per insn  (25~00%%)
                   <not supported>      branches
                   <not counted>        branch-misses   (0~00%%)

                   1~101 +- 0~002 seconds time elapsed  ( +-  0~20%% )
                8 pears
                """.formatted(clock, cycles).replace("~", mark).replace("\n", "\r\n");

        assertThat(counts(text))
                .containsExactly(
                        "0 run task-clock 1101010000 1.0",
                        "0 run cycles 12345678 0.5",
                        "0 run instructions 5 0.25",
                        "0 run branches null null",
                        "0 run branch-misses null 0.0");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "0.76,msec,task-clock,757846,100.00,0.161,CPUs utilized\n51,,cpu/event=0x3c,umask=1/,757846,50.00,,\n,,,,,0.02,stalled",
                "0,76,msec,task-clock,757846,100,00,0,161,CPUs utilized\n51,,cpu/event=0x3c,umask=1/,757846,50,00,,",
                "0,76;msec;task-clock;9,22%;757846;100,00;;\n51;;cpu/event=0x3c,umask=1/;1,00%;757846;50,00;;",
                "CPU0\t0.76\tmsec\ttask-clock\t757846\t100.00\nCPU0\t51\t\tcpu/event=0x3c,umask=1/\t757846\t50.00",
                "S0-D0-C0,2,0.76,msec,task-clock,757846,100.00,,\nS0-D0-C0,2,51,,cpu/event=0x3c,umask=1/,757846,50.00,,",
                "{\"counter-value\" : \"0,760000\", \"unit\" : \"msec\", \"event\" : \"task-clock\", \"pcnt-running\" : 100,00}\n"
                        + "{\"counter-value\" : \"51.000000\", \"event\" : \"cpu/event=0x3c,umask=1/\", \"pcnt-running\" : 50.00}"
            })
    void separatedValuesAndJsonReadAlike(String text) throws IOException {
        assertThat(counts(text)).containsExactly("0 run task-clock 760000 1.0", "0 run cpu/event=0x3c,umask=1/ 51 0.5");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                " 0.100146237,76,,faults,10,100.00,,\n 0.200408862,<not counted>,,faults,0,100.00,,\n summary,76,,faults,10,100.00,,",
                "# time counts unit events\n 0.100146237   76   faults\n 0.200408862   <not counted>   faults\n"
                        + " Performance counter stats for 'x':\n 76   faults\n 0.2 seconds time elapsed"
            })
    void anIntervalThatWasSleptThroughHasNoValueAndNoCoverage(String text) throws IOException {
        assertThat(counts(text))
                .containsExactly("0 interval faults 76 1.0", "0 interval faults null null", "0 run faults 76 1.0");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "7;;cycles;9;100.00;3.308;GHz",
                "7\t\tcycles\t9\t100,00\t3,308\tGHz",
                "\"7\",\"\",\"cycles\",\"9\",\"100.00\",\"3.308\",\"GHz\""
            })
    void aRateWithThreeDecimalsIsNoGroupedCount(String line) throws IOException {
        assertThat(counts(line)).containsExactly("0 run cycles 7 1.0");
    }

    @Test
    void coloursAndNoBreakSpacesDoNoHarm() throws IOException {
        String text =
                "Performance counter stats for 'x':\n 1 234  cycles\n \u001b[32m# 0.02 stalled (25.00%)\u001b[0m\n";

        assertThat(counts(text.replace(' ', '\u00a0'))).containsExactly("0 run cycles 1234 0.25");
    }

    @Test
    void aFileWhoseNumbersASpreadsheetHasRoundedNamesTheLine() {
        assertThatThrownBy(() -> convert("# started on Monday\n\n3.64E+09,,cycles,5.51E+08,50,3.308,GHz\n"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("line 3");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Performance counter stats for 'x':\n 1      reads [imc_0]   # 1 K/sec\n 2      reads [imc_1]\n 3      my event\n"
                        + " 4      cycles       /jobs\n 5      my event\n 1.0 seconds time elapsed",
                "1,,reads [imc_0],9,100.00,,\n2,,reads [imc_1],9,100.00,,\n3,,my event,9,100.00,,\n"
                        + "4,,cycles,/jobs,9,100.00,,\n5,,my event,9,100.00,,"
            })
    void namesMayHoldSpacesAndRepeat(String text) throws IOException {
        assertThat(counts(text))
                .containsExactly(
                        "0 run reads [imc_0] 1 1.0",
                        "0 run reads [imc_1] 2 1.0",
                        "0 run my event 3 1.0",
                        "0 run cycles [/jobs] 4 1.0",
                        "0 run my event (2) 5 1.0");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "7 apples\nand more\n 9   TSC\n 5      cycles   #  3.3 GHz   (25.00%)\n",
                " 9 TSC\n 5 cycles (25.00%)\n 1.0 seconds time elapsed",
                " 9   TSC\n 5      cycles   #  3.3 GHz \n  (25.00%)\n",
                " 9   TSC\n 5      cycles   #  3.3 GHz   (25.0\n0%)\n",
                " 9   TSC\n 5      cycles   #\n3.3 GHz   (25.00%)\n"
            })
    void aPasteMayLackItsHeadingAndBeWrapped(String text) throws IOException {
        assertThat(counts(text)).containsExactly("0 run TSC 9 1.0", "0 run cycles 5 0.25");
    }

    @Test
    void aCountThatCannotBeReadIsNamed() throws IOException {
        String text = "Performance counter stats for 'x':\n 5  cycles\n 1.2E+09  branches\n 1.0 seconds time elapsed";

        assertThat(convert(text).all(Tables.HEALTH)).singleElement().asString().contains("line 3");
    }

    @ParameterizedTest
    @CsvSource({"1, 2, 1000000000", "6, 7, ", "6, 6, "})
    void anExcerptsFirstIntervalHasNoLength(int first, int second, @Nullable Long length) throws IOException {
        String text = first + ".000000000  5  cycles\n" + second + ".000000000  5  branches\n";

        assertThat(convert(text).all(Tables.COUNTERS).get(0).durationNs()).isEqualTo(length);
    }

    @Test
    void appendedRunsAreProcesses() throws IOException {
        assertThat(counts("1,,cycles,9,100.00,,\n18446744073709551611,,cycles,9,100.00,,"))
                .containsExactly("0 run cycles 1 1.0", "1 run cycles -5 1.0");
    }

    @Test
    void quotesAndPaddingDoNoHarmButADamagedLineIsReported() throws IOException {
        String text = "\" 5\", \"\", \"cycles\", \"9\", \"100.00\",,\n,,,,,0.02,stalled\n";

        assertThat(counts(text)).containsExactly("0 run cycles 5 1.0");
        assertThat(convert(text).all(Tables.HEALTH)).isEmpty();
        assertThat(convert(text + "n/a,,branches,9,100.00,,").all(Tables.HEALTH))
                .singleElement()
                .extracting(HealthRow::message)
                .asString()
                .contains("line 3");
    }

    @Test
    void aCutFileSaysSo() throws IOException {
        assertThat(convert("Performance counter stats for 'x':\n 5  cycles\n").all(Tables.HEALTH))
                .extracting(HealthRow::problem)
                .containsExactly(HealthRow.Problem.CUT);
        assertThatThrownBy(() -> convert("Performance counter stats for 'x':\n"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("no counts");
        assertThatThrownBy(() -> convert("1,2,3\n7 apples\n"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("perf stat");
    }

    @Property(tries = 300, seed = "5")
    void everyCountSurvivesGrouping(@ForAll long any, @ForAll boolean german) {
        long count = any & Long.MAX_VALUE;
        PerfLine line = PerfText.count(String.format(german ? Locale.GERMANY : Locale.US, "%,d      cycles", count));

        assertThat(Objects.requireNonNull(line).toCount(Counter.Scope.PROCESS).value())
                .isEqualTo(count);
    }
}
