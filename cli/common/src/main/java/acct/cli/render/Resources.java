package acct.cli.render;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;

/** Text that is packed into the jar. */
public final class Resources {
    private Resources() {}

    public static String text(String name) throws IOException {
        try (InputStream stream =
                Objects.requireNonNull(Resources.class.getResourceAsStream("/acct/cli/" + name), name)) {
            return new String(stream.readAllBytes(), UTF_8);
        }
    }
}
