package acct.spark;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;

/** Turns names into paths. A URL goes through Hadoop; a plain name or a {@code file:} URL is a mounted file. */
final class Locations {
    private static final Pattern URL = Pattern.compile("[a-zA-Z][a-zA-Z0-9+.-]*:/");

    private final Configuration configuration;
    private final Map<URI, HadoopVolume> volumes = new HashMap<>();

    Locations(Configuration configuration) {
        this.configuration = configuration;
    }

    synchronized Path path(String name) {
        if (!URL.matcher(name).lookingAt()) {
            return Path.of(name);
        }
        org.apache.hadoop.fs.Path url = new org.apache.hadoop.fs.Path(name);
        if (url.toUri().getScheme().equalsIgnoreCase("file")) {
            return Path.of(url.toUri().getPath());
        }
        try {
            org.apache.hadoop.fs.FileSystem files = url.getFileSystem(configuration);
            return volumes.computeIfAbsent(files.getUri(), any -> new HadoopVolume(files))
                    .getPath(url.toUri().getPath());
        } catch (IOException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }
}
