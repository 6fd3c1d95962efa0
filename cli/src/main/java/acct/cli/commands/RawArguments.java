package acct.cli.commands;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import acct.formats.UserPaths;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Objects;

/** Java garbles an argument that is not UTF-8, such as a name in Latin-1. This gets its bytes back. */
final class RawArguments {
    private RawArguments() {}

    /** An argument, or a path that was made from one. */
    static byte[] bytes(String garbled) {
        try {
            for (String word :
                    Files.readString(Path.of("/proc/self/cmdline"), ISO_8859_1).split("\0", -1)) {
                if (new String(word.getBytes(ISO_8859_1), UTF_8).equals(garbled)) {
                    return word.getBytes(ISO_8859_1);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        URI uri = Objects.requireNonNull(UserPaths.parse(garbled)).toUri();
        return URLDecoder.decode(uri.getRawPath().replace("+", "%2B"), ISO_8859_1)
                .getBytes(ISO_8859_1);
    }

    static Path path(String argument) {
        if (!UserPaths.isGarbled(argument)) {
            return Path.of(argument);
        }
        byte[] bytes = bytes(argument);
        String escaped = HexFormat.of().withPrefix("%").formatHex(bytes).replace("%2f", "/");
        Path path = Path.of(URI.create("file://" + (bytes[0] == '/' ? "" : "/") + escaped));
        return bytes[0] == '/' ? path : path.subpath(0, path.getNameCount());
    }
}
