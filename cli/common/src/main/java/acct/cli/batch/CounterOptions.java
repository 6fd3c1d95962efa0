package acct.cli.batch;

import acct.analyzers.Analyzer;
import acct.analyzers.counters.CalibrationFile;
import acct.analyzers.counters.CountersAnalyzer;
import acct.analyzers.counters.Expectation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** What the analysis of counters can be told. */
public final class CounterOptions {
    @Option(
            names = "--expect",
            paramLabel = "COUNTER=N",
            converter = Expectations.class,
            description = "What a counter should read; COUNTER@REGION=N for one of several regions. Can be repeated.")
    List<Expectation> expectations = new ArrayList<>();

    @Option(names = "--cpu", paramLabel = "NAME", description = "The CPU that counted, if the trace does not name it.")
    @Nullable
    String cpu;

    @Option(
            names = "--calibration",
            paramLabel = "FILE",
            description = "Give corrected counts too, from the result of `acct calibrate`.")
    @Nullable
    Path calibrationFile;

    static final class Expectations implements CommandLine.ITypeConverter<Expectation> {
        @Override
        public Expectation convert(String text) {
            try {
                return Expectation.parse(text);
            } catch (IllegalArgumentException e) {
                throw new CommandLine.TypeConversionException(e.getMessage());
            }
        }
    }

    /** To a command that records, --counters says what to count, and selects no analyzer. */
    public static final class ForRecording implements CommandLine.IModelTransformer {
        @Override
        public CommandSpec transform(CommandSpec spec) {
            return spec.remove(spec.findOption("--counters"))
                    .addOption(CommandLine.Model.OptionSpec.builder("--counters")
                            .type(String.class)
                            .paramLabel("LIST")
                            .description("Also count these, such as cycles,page-faults.")
                            .build());
        }
    }

    /** Whether the user asked something of the counters, so that their analyzer must run. */
    boolean areGiven() {
        return !expectations.isEmpty() || calibrationFile != null;
    }

    Analyzer analyzer() throws IOException {
        return new CountersAnalyzer(
                expectations, cpu, calibrationFile == null ? null : CalibrationFile.read(calibrationFile));
    }
}
