package acct.formats.raw;

import static acct.formats.raw.CompiledPrograms.compile;
import static org.assertj.core.api.Assertions.assertThat;

import acct.formats.raw.Recording.Operation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CallbacksTest extends CollectorCase {
    private static final int COMPUTE = 16;
    private static final int WAIT = 24;

    private static Path linkedToStandIn(String runtime) {
        Path build = CompiledPrograms.TARGET.resolve("standin-" + runtime);
        Path sources = CompiledPrograms.ROOT.resolve("testdata/standin");
        new Command(sources, "make", "BUILD=" + sources.relativize(build), "RUNTIME=" + runtime)
                .run()
                .succeeded();
        return compile("callbacks.c", "-B" + build + "/");
    }

    private Command onStandIn(String runtime) {
        return record(linkedToStandIn(runtime))
                .env("STANDIN_SITES", CompiledPrograms.SOURCES.resolve("callbacks.sites"));
    }

    private static List<Callback> events(Recording recording, int event) {
        return recording.operations().stream()
                .filter(operation -> operation.shape() instanceof Callback callback && callback.event == event)
                .map(Operation::callback)
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"nvhpc", "cray"})
    void eventsNestAndKeepTheRuntimesValues(String runtime) throws IOException {
        Recording recording = recordingOf(onStandIn(runtime));

        assertThat(recording.header().runtime().name()).isEqualToIgnoringCase(runtime);
        assertThat(recording.summaries())
                .startsWith("1 -1", "10 1", ">6 1", ">8 1", ">20 1", "16 1", ">18 1", "12 1", ">22 1", ">7 1", "10 1")
                .containsSequence("24 2", "ACC_WAIT 3 [1] []", "ACC_WAIT -1 [3] []", ">24 3", "10 0")
                .endsWith("ACC_ASYNC_TEST -1 [-2] []");
        assertThat(recording.get(-1).result()).isOne();
        assertThat(recording.get(2).durationNs()).isZero();
        assertThat(recording.get(1).callback().implicit).isTrue();
        assertThat(recording.get(6).callback().kernelName).isEqualTo("step_6_gpu");
        Callback download = recording.get(8).callback();
        assertThat(download.reported).isEqualTo(new Callback.Reported("callbacks.c", "step", 9, 9));
        assertThat(download.data.variable()).isEqualTo("a");
        assertThat(recording.get(2).callback().data.variable()).isNull();
        assertThat(download.data.bytes()).isEqualTo(400);
        assertThat(download.data.deviceAddress()).isEqualTo(0x7d0000000000L);
        assertThat(download.target.deviceType()).isEqualTo(runtime.equals("cray") ? 5 : 4);
    }

    @Test
    void theCallerIsTheProgramsOwnLine() throws IOException {
        Recording recording = recordingOf(onStandIn("nvhpc"));

        assertThat(events(recording, COMPUTE))
                .hasSize(3)
                .extracting(CompiledPrograms::callerOf)
                .containsOnly("#pragma acc parallel loop copy(a) async(1)");
        Callback wait = events(recording, WAIT).get(0);
        assertThat(wait.reported.file()).isEqualTo("header.h");
        assertThat(CompiledPrograms.callerOf(wait)).isEqualTo("#pragma acc wait(2)");
        assertThat(events(recording, 10).stream().filter(event -> event.reported.line() == 1))
                .as("two calls that differ in nothing but their return address")
                .extracting(event -> event.caller)
                .hasSize(2)
                .doesNotHaveDuplicates();
    }

    @Test
    void claccIsNotAskedForWaits() throws IOException {
        Recording recording = recordingOf(onStandIn("clacc"));

        assertThat(recording.header().runtime()).isEqualTo(RawHeader.Vendor.CLACC);
        assertThat(recording.summaries()).containsSequence("16 -1", ">18 -1");
    }

    @Test
    void theRuntimeCanBeNamed() throws IOException {
        assertThat(recordingOf(onStandIn("nvhpc").env("ACCT_RUNTIME", "Clacc"))
                        .header()
                        .runtime())
                .isEqualTo(RawHeader.Vendor.CLACC);
        assertThat(onStandIn("nvhpc")
                        .env("ACCT_RUNTIME", "pgi")
                        .run()
                        .succeeded()
                        .err())
                .hasLineCount(1)
                .contains("ACCT_RUNTIME=pgi");
    }

    @Test
    void aLibgompThatOnlyServesOpenMpIsNotTheRuntime() throws IOException {
        Command command = collector
                .preloaded(folder, linkedToStandIn("nvhpc"))
                .preload(CompiledPrograms.TARGET.resolve("standin-nvhpc/libacchost.so"))
                .preload(Path.of("libgomp.so.1"))
                .env("ACC_PROFLIB", collector.library());

        assertThat(recordingOf(command).header().runtime()).isEqualTo(RawHeader.Vendor.NVHPC);
    }

    @Test
    void anUnknownLayoutIsNotGuessedAt() throws IOException {
        Path program = linkedToStandIn("cray");
        Path renamed =
                Files.copy(CompiledPrograms.TARGET.resolve("standin-cray/libcrayacc.so"), folder.resolve("libnew.so"));
        Recording recording = recordingOf(collector.preloaded(folder, program).preload(renamed));

        assertThat(recording.header().runtime()).isEqualTo(RawHeader.Vendor.UNKNOWN);
        assertThat(events(recording, COMPUTE))
                .extracting(event -> event.reported)
                .containsOnly(new Callback.Reported(null, null, Callback.UNKNOWN, Callback.UNKNOWN));
    }

    @Test
    void gccFallsBackToCallbacksWhereItsEntryPointsAreOutOfReach() throws IOException {
        Command profilingOnly = collector.command(folder, compile("directives.c"));
        Command linkedIn = record(compile("directives.c", "-l:libgomp.a"));

        for (Command command : List.of(profilingOnly.env("ACC_PROFLIB", collector.library()), linkedIn)) {
            Recording recording = recordingOf(command);
            assertThat(recording.header().runtime()).isEqualTo(RawHeader.Vendor.GCC_CALLBACKS);
            assertThat(events(recording, COMPUTE)).hasSize(2);
        }
    }
}
