package acct.cli.report;

import com.carrotsearch.hppc.LongArrayList;
import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;

/** Rows of numbers, written by column and with rising ones as differences, which compress far better. */
final class DeltaColumns {
    private final int width;
    private final BitSet rising = new BitSet();
    private final LongArrayList cells = new LongArrayList();

    DeltaColumns(int width, int... risingColumns) {
        this.width = width;
        Arrays.stream(risingColumns).forEach(rising::set);
    }

    void add(long... row) {
        cells.add(row, 0, width);
    }

    int rows() {
        return cells.size() / width;
    }

    void write(JsonWriter json) throws IOException {
        json.beginArray();
        for (int column = 0; column < width; column++) {
            json.beginObject().name(rising.get(column) ? "steps" : "values").beginArray();
            long previous = 0;
            for (int at = column; at < cells.size(); at += width) {
                json.value(cells.get(at) - previous);
                previous = rising.get(column) ? cells.get(at) : 0;
            }
            json.endArray().endObject();
        }
        json.endArray();
    }
}
