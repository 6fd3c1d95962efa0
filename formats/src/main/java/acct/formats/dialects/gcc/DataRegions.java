package acct.formats.dialects.gcc;

import static acct.formats.parquet.Column.NULL;

import acct.formats.dataset.Kind;
import acct.formats.model.Device;
import acct.formats.model.Mapping;
import acct.formats.model.ProcessTables;
import acct.formats.raw.EntryCall;
import acct.formats.raw.Operations;
import com.carrotsearch.hppc.IntObjectHashMap;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The `data` and `host_data` regions that are open on each thread. */
public final class DataRegions {
    private final ProcessTables tables;
    private final DataClauses clauses;
    private final IntObjectHashMap<Deque<Region>> open = new IntObjectHashMap<>();

    private record Region(
            GccSite site,
            Device device,
            List<DataClauses.Held> held,
            @Nullable HostData hostData) {}

    /** The data whose device addresses a `host_data` region hands out, and that which MPI has taken there. */
    private record HostData(Set<Mapping> named, Set<Mapping> claimed) {}

    DataRegions(ProcessTables tables, DataClauses clauses) {
        this.tables = tables;
        this.clauses = clauses;
    }

    /** @param inPlace whether the region's work is done on the host's own data */
    void begin(int thread, EntryCall call, GccSite site, Device device, Kind kind, boolean inPlace) throws IOException {
        boolean hostData = kind == Kind.HOST_DATA;
        List<DataClauses.Held> held = inPlace || hostData ? List.of() : clauses.open(site, call.maps, device, false);
        if (!open.containsKey(thread)) {
            open.put(thread, new ArrayDeque<>());
        }
        open.get(thread).push(new Region(site, device, held, hostData ? hostData(call, device) : null));
    }

    private static HostData hostData(EntryCall call, Device device) {
        Set<Mapping> named = new HashSet<>();
        for (int i = 0; i < call.maps.kinds().length && !call.hostFallback; i++) {
            Mapping mapping = MapKind.isUseDevice(call.maps.kinds()[i])
                    ? device.present.find(call.maps.addresses()[i], 0)
                    : null;
            if (mapping != null) {
                named.add(mapping);
            }
        }
        return new HostData(named, new HashSet<>());
    }

    /** Whether an open `host_data` region names the data; its address is then taken to be used only there. */
    public boolean claimInHostData(Mapping mapping, int thread) {
        for (Region region : open.getOrDefault(thread, new ArrayDeque<>())) {
            HostData hostData = region.hostData();
            if (hostData != null && hostData.named().contains(mapping)) {
                hostData.claimed().add(mapping);
                return true;
            }
        }
        return false;
    }

    /** Ends the thread's innermost region, and says whether the program keeps device addresses from it. */
    boolean end(Operations operation) throws IOException {
        Deque<Region> ofThread = open.get(operation.thread());
        Region region = ofThread == null ? null : ofThread.poll();
        HostData hostData = region == null ? null : region.hostData();
        if (hostData != null) {
            hostData.named().removeAll(hostData.claimed());
            hostData.named().forEach(mapping -> mapping.addressGivenOut = true);
            return !hostData.named().isEmpty();
        } else if (region != null) {
            clauses.close(region.held(), region.device());
            tables.event(
                    region.site(),
                    Kind.EXIT_DATA,
                    operation.thread(),
                    operation.startNs(),
                    operation.durationNs(),
                    region.device(),
                    NULL);
        }
        return false;
    }
}
