package acct.formats.model;

import acct.formats.InputException;
import acct.formats.raw.Shape;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/** One process's state of each site, made when it is first asked for. */
public final class SiteStates<S extends SiteState> {
    private final Program program;
    private final Function<Site, S> make;
    private final Map<Site, S> states = new HashMap<>();

    public SiteStates(Program program, Function<Site, S> make) {
        this.program = program;
        this.make = make;
    }

    public S of(Site site) {
        return states.computeIfAbsent(site, make);
    }

    /** Leaves it as the shape's attachment, where the caller finds it the next time. */
    public S of(Shape shape) throws InputException {
        Site site = program.site(shape);
        if (site == null) {
            throw new InputException("the recording grew while it was read; convert it when the program has ended");
        }
        S state = of(site);
        shape.attachment = state;
        return state;
    }
}
