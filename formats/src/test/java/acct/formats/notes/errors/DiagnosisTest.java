package acct.formats.notes.errors;

import static org.assertj.core.api.Assertions.assertThat;

import acct.formats.dataset.ErrorRow.Cause;
import acct.formats.symbols.Symbols;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiagnosisTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cuStreamSynchronize error: an illegal memory access was encountered | DEVICE_FAULT | |
            Out of memory allocating 4096 bytes | OUT_OF_MEMORY | | 4096
            device memory allocation fail | OUT_OF_MEMORY | |
            present clause: !acc_is_present (0x100, 32 (0x20)) | MAPPING | 256 | 32
            [0x100,-2147483648] is not mapped | MAPPING | 256 | 2147483648
            Trying to map into device [0x100..0x140) object when [0x80..0x120) is already mapped | MAPPING | 256 | 64
            Copying of dev object [0x900..0x940) to host object [0x100..0x140) failed | MAPPING | 256 | 64
            cannot map data on shared-memory system | OTHER | |
            wait all failed | OTHER | |
            """)
    void readsWhatLibgompSays(String message, Cause cause, @Nullable Long address, @Nullable Long bytes) {
        assertThat(Diagnosis.of(message)).isEqualTo(new Diagnosis(cause, address, bytes));
    }

    @Property(tries = 100, seed = "4")
    void findsAnyRange(
            @ForAll @LongRange(max = 1L << 56) long address, @ForAll @LongRange(max = Integer.MAX_VALUE) long bytes) {
        String message = "[0x" + Long.toHexString(address) + ",+" + bytes + "] not mapped";

        assertThat(Diagnosis.of(message)).isEqualTo(new Diagnosis(Cause.MAPPING, address, bytes));
    }

    @ParameterizedTest
    @CsvSource({
        "_Z5scaleIfEvPT_, scale",
        "_ZN4mesh5shiftEPf, mesh::shift",
        "St9bad_alloc, std::bad_alloc",
        "main$_omp_fn$2, main$_omp_fn$2",
        "_Z99cut, cut"
    })
    void shortensSymbols(String symbol, String name) {
        assertThat(Symbols.readable(symbol)).isEqualTo(name);
    }
}
