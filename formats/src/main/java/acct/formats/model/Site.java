package acct.formats.model;

import acct.formats.place.Claim;
import acct.formats.place.FoundDirective;
import acct.formats.place.Placement;
import acct.formats.raw.CodeAddress;
import acct.formats.source.Directive;
import org.jspecify.annotations.Nullable;

/** A placed site, shared by all processes of the run. */
public final class Site {
    public final int id;
    public final Claim claim;
    public final Placement placement;
    public final @Nullable CodeAddress caller;

    /** Only sites with events or waits are written. */
    public volatile boolean used;

    Site(int id, Claim claim, Placement placement, @Nullable CodeAddress caller) {
        this.id = id;
        this.claim = claim;
        this.placement = placement;
        this.caller = caller;
    }

    public @Nullable Directive directive() {
        return placement.directive();
    }

    public boolean isFortran() {
        FoundDirective found = placement.found();
        return found != null && found.source().file().fortran();
    }
}
