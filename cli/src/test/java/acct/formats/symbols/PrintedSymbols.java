package acct.formats.symbols;

import java.util.List;

/** Reads a text as if addr2line, and readelf in each of its two uses, had given it. */
public final class PrintedSymbols {
    private PrintedSymbols() {}

    public static void read(String text) {
        UnitReader units = new UnitReader();
        text.lines().forEach(units.andThen(new FrameReader()).andThen(new LineTableReader(List.of(0x1200L, 0x1300L))));
        units.units().forEach(DebugInfo.Unit::mayUseOpenAcc);
    }
}
