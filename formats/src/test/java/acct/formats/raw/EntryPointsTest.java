package acct.formats.raw;

import static acct.formats.raw.CompiledPrograms.compile;
import static acct.formats.raw.CompiledPrograms.library;
import static acct.formats.raw.Recording.upTo;
import static org.assertj.core.api.Assertions.assertThat;

import acct.formats.raw.Command.Result;
import acct.formats.raw.Recording.Operation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EntryPointsTest extends CollectorCase {
    private static final int HOST = 2;

    @Test
    void directivesKeepTheirQueuesWaitsAndClauses() throws IOException {
        Result result = record(compile("directives.c")).run().succeeded();
        Recording recording = Recording.in(folder);

        assertThat(recording.summaries())
                .containsExactly(
                        "GOACC_ENTER_DATA 1 [] [400]",
                        "GOACC_PARALLEL 70001 [1] [400]",
                        "GOACC_WAIT 3 [2, 1] []",
                        "GOACC_UPDATE -1 [70001] [80]",
                        "GOACC_DATA_START -2 [] [200]",
                        "GOACC_PARALLEL -2 [] [200]",
                        "GOACC_DATA_END -2 [] []",
                        "GOACC_WAIT -2 [] []",
                        "GOACC_EXIT_DATA -2 [] [400]");
        long array = Long.decode(result.out().strip());
        assertThat(recording.get(3).call().maps.addresses()).containsExactly(array + 40);
        assertThat(recording.get(3).call().maps.kinds()).containsExactly(2 << 8 | 130);
        assertThat(recording.get(1).call().hostFallback).isFalse();
        assertThat(recording.get(5).call().hostFallback).isTrue();
        assertThat(recording.operations()).allMatch(operation -> operation.deviceType() == HOST);
        assertThat(recording.losses()).isEmpty();
        assertThat(recording.survey().sites()).hasSize(9);
        assertThat(recording.size()).isLessThan(4096);
    }

    @Test
    void sitesLeadToTheirSourceLines() throws IOException {
        Path program = compile("directives.c");
        Recording recording = recordingOf(record(program));

        assertThat(CompiledPrograms.callerOf(recording.get(2).shape())).isEqualTo("#pragma acc wait(1, 2) async(3)");
        CodeAddress kernel = recording.get(1).call().kernel;
        assertThat(CompiledPrograms.sourceAt(kernel, 0)).startsWith("#pragma acc parallel loop");
        assertThat(Path.of(kernel.binary().path())).isEqualTo(program.toRealPath());
        assertThat(kernel.binary().modifiedNs())
                .isEqualTo(Files.getLastModifiedTime(program).to(TimeUnit.NANOSECONDS));
        assertThat(new Command(folder, "readelf", "-n", program).run().out())
                .contains(": " + kernel.binary().buildId() + "\n");
    }

    @Test
    void routinesKeepTheirArgumentsAndResults() throws IOException {
        long device = Long.decode(
                record(compile("routines.c")).run().succeeded().out().strip());
        Recording recording = Recording.in(folder);

        assertThat(recording.summaries())
                .containsExactly(
                        "ACC_GET_NUM_DEVICES -2 [] []",
                        "ACC_INIT -2 [] []",
                        "ACC_MALLOC -2 [] []",
                        "ACC_COPYIN -2 [] [64]",
                        "ACC_UPDATE_SELF 4 [] [16]",
                        "ACC_MEMCPY_TO_DEVICE -2 [] [32]",
                        "ACC_WAIT 5 [4] []",
                        "ACC_WAIT -2 [5] []",
                        "ACC_ASYNC_TEST -2 [5] []",
                        "ACC_IS_PRESENT -2 [] [8]",
                        "ACC_WAIT_ALL 6 [] []",
                        "ACC_DELETE_FINALIZE -2 [] [64]",
                        "ACC_FREE -2 [] []",
                        "ACC_SHUTDOWN -2 [] []",
                        "ACC_SET_DEVICE_NUM -2 [] []");
        assertThat(recording.get(2).result()).isEqualTo(device);
        assertThat(recording.get(5).call().arguments).containsExactly(device);
        assertThat(recording.get(8).result()).isOne();
        assertThat(recording.get(-1).call().arguments).containsExactly(0, HOST);
        assertThat(Stream.of(0, 1, -2, -1).map(i -> recording.get(i).deviceType()))
                .containsExactly(-1, HOST, -1, HOST);
    }

    @Test
    void fortranRoutinesHaveTheProgramAsTheirCaller() throws IOException {
        Recording recording = recordingOf(record(compile("routines.f90")));

        assertThat(recording.summaries()).startsWith("ACC_COPYIN -2 [] [400]").contains("ACC_UPDATE_SELF 2 [] [40]");
        assertThat(recording.callers())
                .containsExactly(
                        "call acc_copyin(a)",
                        "!$acc kernels present(a) async(2)",
                        "call acc_update_self_async(a(1), 40, 2)",
                        "call acc_wait(2)",
                        "if (.not. acc_async_test(2)) stop 1",
                        "call acc_delete(a)");
    }

    @Test
    void staticConstructorsAndDestructorsAreRecorded() throws IOException {
        Recording recording = recordingOf(record(compile("statics.cpp")));

        assertThat(recording.operations())
                .extracting(operation -> operation.call().entry)
                .containsExactly(Entry.GOACC_ENTER_DATA, Entry.GOACC_WAIT, Entry.GOACC_EXIT_DATA);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-fplt", "-fno-plt", "-no-pie"})
    void aTailCallNamesTheFunctionThatMadeIt(String flag) throws IOException {
        Recording recording = recordingOf(record(compile("tail_call.c", "-O2", flag)));

        assertThat(CompiledPrograms.callerOf(recording.get(0).shape())).isEqualTo("finish(1);");
        assertThat(CompiledPrograms.sourceAt(recording.get(0).call().callee, 0)).containsAnyOf("finish", "wait(queue)");
        assertThat(recording.get(1).call().callee).isNull();
    }

    @Test
    void longWaitListsReachTheRuntimeAndTheFileWhole() throws IOException {
        Path program = compile("extremes.c");
        String plain =
                new Command(folder, program).preload(library("spy.c")).run().out();
        String recorded = collector
                .preloaded(folder, program)
                .preload(library("spy.c"))
                .run()
                .out();

        List<String> waits =
                plain.lines().filter(line -> !line.startsWith("0<-")).toList();
        assertThat(waits).hasSize(210);
        assertThat(recorded.lines().sorted()).isEqualTo(plain.lines().sorted().toList());
        assertThat(Recording.in(folder).operations().stream()
                        .map(Operation::call)
                        .flatMap(call -> Arrays.stream(call.waits).mapToObj(queue -> call.async + "<-" + queue)))
                .isEqualTo(waits);
    }

    @Test
    void clausesAreBoundedAndHoldNoValues() throws IOException {
        EntryCall.Maps maps = recordingOf(record(compile("extremes.c"))).get(-1).call().maps;

        assertThat(maps.truncated()).isTrue();
        assertThat(maps.addresses()).hasSize(4096).startsWith(0);
        assertThat(maps.addresses()[4095] - maps.addresses()[1]).isEqualTo(4094);
    }

    @Test
    void librariesAreToldApartWhenTheyReuseAddresses() throws IOException {
        Path first = library("plugin.c", "-DQUEUE=1");
        Path second = Files.copy(library("plugin.c", "-DQUEUE=2"), folder.resolve("second.so"));
        Path host = compile("plugin_host.c", "-fno-openacc");
        Recording recording = recordingOf(record(host, first, "./second.so", first));

        assertThat(recording.marks()).containsExactly(1, 2, 1);
        assertThat(recording.operations())
                .extracting(operation ->
                        Path.of(operation.shape().caller.binary().path()).toRealPath())
                .containsExactly(first.toRealPath(), second.toRealPath(), first.toRealPath());
    }

    @Test
    void recordsAppendedFromASignalHandlerDisturbNothing() throws IOException {
        Path sources = CompiledPrograms.ROOT.resolve("native-collector/src");
        List<Object> flags = new ArrayList<>(List.of("-D_GNU_SOURCE", "-I" + sources, "-Wl,--no-as-needed", "-ldl"));
        try (Stream<Path> files = Files.walk(collector.folder().resolve("src"))) {
            files.filter(file -> file.toString().endsWith(".o") && !file.endsWith("launcher.o"))
                    .forEach(flags::add);
        }
        flags.add(collector == Collector.SANITIZED ? List.of("-fsanitize=address,undefined") : List.of());
        Recording recording = recordingOf(collector.command(folder, compile("append.c", flags)));

        assertThat(recording.marks())
                .isNotEmpty()
                .isEqualTo(upTo(recording.operations().size()));
        assertThat(recording.losses()).isEmpty();
    }
}
