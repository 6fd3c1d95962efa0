package acct.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import acct.cli.repl.Repl;
import acct.cli.sql.Sql;
import acct.formats.InputException;
import acct.formats.imports.otf2.PrintedTrace;
import acct.formats.symbols.PrintedSymbols;
import java.io.UncheckedIOException;
import java.util.stream.Collectors;
import picocli.CommandLine.ParameterException;

/** Each of acct's own parsers, with what uses its result. Any bytes must give a result or an InputException. */
enum FuzzTarget {
    RAW,
    RECORDING,
    C,
    FORTRAN,
    FIXED_FORM,
    NVHPC,
    PERF,
    PAPI,
    NSYS,
    OTF2,
    SYMBOLS,
    PARQUET,
    PAGE,
    MANIFEST,
    BASELINE,
    CALIBRATION,
    EXPECTATION,
    SQL;

    /** What acct printed, or the message with which it refused the input. */
    String outcome(FuzzFolder folder, byte[] input) throws Exception {
        try {
            return read(folder, input);
        } catch (InputException refusal) {
            return refusal.getMessage();
        } catch (UncheckedIOException wrapped) {
            if (wrapped.getCause() instanceof InputException refusal) {
                return refusal.getMessage();
            }
            throw wrapped;
        }
    }

    private String read(FuzzFolder folder, byte[] input) throws Exception {
        String text = new String(input, UTF_8);
        return switch (this) {
            case RAW ->
                folder.acct(
                        input.length % 64 == 0 ? "dump" : "verify",
                        folder.write("raw.bin", FuzzChecksums.repair(input)));
            case RECORDING -> folder.convertAndUse(folder.write("raw.bin", FuzzChecksums.repair(input)), input);
            case C -> FuzzSites.place(folder.write("source.cpp", input));
            case FORTRAN -> FuzzSites.place(folder.write("source.F90", input));
            case FIXED_FORM -> FuzzSites.place(folder.write("source.F", input));
            case NVHPC, PERF, PAPI -> folder.convertAndUse(folder.write("output.txt", input), input);
            case NSYS -> folder.convertAndUse(FuzzExport.write(folder, text), input);
            case OTF2 -> folder.importAndUse(PrintedTrace.of(folder.write("printed.txt", input)), input);
            case SYMBOLS -> symbols(text);
            case PARQUET -> folder.withTableFile(input);
            case PAGE -> FuzzPage.read(folder, input);
            case MANIFEST -> folder.withFile("_manifest.json", input);
            case BASELINE -> folder.acct("analyze", folder.sample(), "--baseline", folder.write("old.json", input));
            case CALIBRATION ->
                folder.acct("analyze", folder.counts(), "--calibration", folder.write("cpu.json", input));
            case EXPECTATION -> expectation(folder, text);
            case SQL -> sql(text);
        };
    }

    private static String symbols(String text) {
        PrintedSymbols.read(text);
        return "";
    }

    private static String expectation(FuzzFolder folder, String text) throws Exception {
        try {
            return folder.acct("analyze", folder.counts(), "--expect=" + text);
        } catch (ParameterException usage) {
            return usage.getMessage();
        }
    }

    /** The statements are only split, never run: a query can write files. */
    private static String sql(String text) {
        String spelt = Sql.tokens(text).stream().map(Sql.Token::text).collect(Collectors.joining());
        if (!spelt.equals(text)) {
            throw new AssertionError("the tokens do not spell the text");
        }
        return Repl.isComplete(text) + " " + Repl.parts(text) + Sql.statements(text);
    }
}
