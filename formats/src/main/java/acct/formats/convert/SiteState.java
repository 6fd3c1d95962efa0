package acct.formats.convert;

import static acct.formats.parquet.Column.NULL;

import acct.formats.place.Fit;
import acct.formats.raw.EntryCall;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one process keeps of a site between its events. */
final class SiteState {
    final Site site;

    /** The site's row in the events table, of which each event changes a few cells. */
    final long[] row;

    /** Its data may have been present since start-up, out of sight. */
    final boolean touchesDeclared;

    final boolean sectionMayHaveGaps;

    List<Use> uses = List.of();
    long usesSeq = NULL;

    /** While the call and the present table are these, a kernel here changes nothing and has the same uses. */
    @Nullable
    Object settledCall;

    long settledVersion;

    @Nullable
    Device settledDevice;

    private int[] namedKinds = {};
    private @Nullable String[] names = {};

    SiteState(Site site, long[] row, boolean touchesDeclared) {
        this.site = site;
        this.row = row;
        this.touchesDeclared = touchesDeclared;
        this.sectionMayHaveGaps = ClauseNames.mayHaveGaps(site);
    }

    /** The variable of each entry, where it is known. */
    @Nullable
    String[] names(EntryCall.Maps maps) {
        if (!Arrays.equals(namedKinds, maps.kinds())) {
            namedKinds = maps.kinds();
            // GCC leaves declared data out, and a kernel's implicit data would take its place in the list.
            boolean kernel = site.claim.fit().heads().equals(Fit.COMPUTE);
            names = touchesDeclared && kernel ? new String[namedKinds.length] : ClauseNames.of(site, maps);
        }
        return names;
    }
}
