package acct.analyzers.waits;

import acct.analyzers.Place;
import acct.analyzers.Run;
import acct.analyzers.replay.CudaCall;
import acct.analyzers.replay.Replay;
import acct.analyzers.replay.TimedWork;
import acct.formats.dataset.CudaCallRow;
import java.io.IOException;
import java.io.Serializable;
import java.util.LinkedHashSet;
import java.util.Set;

/** Where a process used the device outside OpenACC: its own CUDA launches, or else the work that the device timed. */
final class ForeignWork implements Serializable {
    private static final long serialVersionUID = 1;
    private static final int MOST_PLACES = 100;

    final Set<Place> places = new LinkedHashSet<>();

    ForeignWork(Run run, Replay replay) throws IOException {
        if (!replay.process.modelled()) {
            CudaCall.forEach(run.dataset(), replay.process, call -> {
                if (call.action() == CudaCallRow.Action.LAUNCH) {
                    add(new Place(
                            "gap",
                            call.file(),
                            call.line(),
                            call.line() == null ? call.kernel() : call.function(),
                            null,
                            ""));
                }
            });
        }
        if (places.isEmpty() && replay.hasDeviceTimes()) {
            replay.listen(event -> {
                for (TimedWork work : event.foreignWork) {
                    if (replay.mappings.size() > 0) {
                        add(new Place("gap", null, null, work.name != null ? work.name : "a copy", null, ""));
                    }
                }
            });
        }
    }

    private void add(Place place) {
        if (places.size() < MOST_PLACES) {
            places.add(place);
        }
    }
}
