package acct.cli.report;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;

/** A level over time in a bounded number of points. Thinning keeps each stretch's peak and its last value. */
final class ReducedLevel {
    private static final int EXACT_POINTS = 2000;

    private final long stretchNs;
    private final DeltaColumns points = new DeltaColumns(2, 0);
    private boolean open;
    private long startNs;
    private long peakNs;
    private long peak;
    private long lastNs;
    private long last;

    ReducedLevel(long stretchNs) {
        this.stretchNs = stretchNs;
    }

    void add(long atNs, long value) {
        if (points.rows() < EXACT_POINTS || atNs > startNs + stretchNs) {
            close();
        }
        lastNs = Math.max(lastNs, atNs);
        last = value;
        if (!open || value >= peak) {
            peakNs = lastNs;
            peak = value;
        }
        startNs = open ? startNs : lastNs;
        open = true;
    }

    private void close() {
        if (open) {
            points.add(peakNs, peak);
            if (last != peak) {
                points.add(lastNs, last);
            }
        }
        open = false;
    }

    void write(JsonWriter json) throws IOException {
        close();
        points.write(json);
    }
}
