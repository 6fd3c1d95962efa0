package acct.formats.model;

import acct.formats.raw.Operations;
import java.io.IOException;

/** Turns one runtime's operations into the rows of the common model. */
public interface Dialect {
    /** Tests turn the shortcuts off, and compare the tables. */
    boolean SHORTCUTS = !Boolean.getBoolean("acct.noShortcuts");

    String TWO_RUNTIMES = "the process uses a second OpenACC runtime, whose work is left out";

    /** Takes the operation at the cursor. */
    void take(Operations operation) throws IOException;

    DeviceModel deviceModel();

    /** Writes what was held back. */
    default void finish() throws IOException {}
}
