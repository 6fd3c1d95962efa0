package acct.formats.convert;

import acct.formats.place.Claim;
import acct.formats.place.Found;
import acct.formats.place.Placement;
import acct.formats.raw.CodeAddress;
import acct.formats.source.Directive;
import org.jspecify.annotations.Nullable;

/** A placed site, shared by all processes of the run. */
final class Site {
    final int id;
    final Claim claim;
    final Placement placement;
    final @Nullable CodeAddress caller;

    /** Only sites with events or waits are written. */
    volatile boolean used;

    Site(int id, Claim claim, Placement placement, @Nullable CodeAddress caller) {
        this.id = id;
        this.claim = claim;
        this.placement = placement;
        this.caller = caller;
    }

    @Nullable
    Directive directive() {
        return placement.directive();
    }

    boolean isFortran() {
        Found found = placement.found();
        return found != null && found.source().file().fortran();
    }
}
