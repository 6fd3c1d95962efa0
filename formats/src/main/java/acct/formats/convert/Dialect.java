package acct.formats.convert;

import acct.formats.raw.Operations;
import java.io.IOException;

/** Turns one runtime's operations into the rows of the common model. */
interface Dialect {
    /** Takes the operation at the cursor. */
    void take(Operations operation) throws IOException;

    /** Writes what was held back. */
    default void finish() throws IOException {}
}
