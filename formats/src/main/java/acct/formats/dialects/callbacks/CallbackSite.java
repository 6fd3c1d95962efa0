package acct.formats.dialects.callbacks;

import acct.formats.model.Device;
import acct.formats.model.ProcessTables;
import acct.formats.model.Site;
import acct.formats.model.SiteState;
import org.jspecify.annotations.Nullable;

/** A site of callbacks. While the model's version and the device are those noted here, its kernel has the same data. */
final class CallbackSite extends SiteState {
    long listedVersion = -1;
    boolean listedForRaces;

    @Nullable
    Device listedDevice;

    CallbackSite(Site site, ProcessTables tables) {
        super(site, tables);
    }
}
