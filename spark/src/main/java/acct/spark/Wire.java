package acct.spark;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.file.Path;

/**
 * Turns tasks and results into bytes, whichever serializer Spark is set to use: Kryo does not take records. A path
 * travels as its absolute name.
 */
final class Wire {
    private record Location(String name) implements Serializable {}

    private Wire() {}

    static byte[] pack(Object value) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes) {
            {
                enableReplaceObject(true);
            }

            @Override
            protected Object replaceObject(Object object) {
                return object instanceof Path path
                        ? new Location(path.toAbsolutePath().toString())
                        : object;
            }
        }) {
            out.writeObject(value);
        }
        return bytes.toByteArray();
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    static <T> T unpack(byte[] bytes, Locations locations) throws IOException {
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes)) {
            {
                enableResolveObject(true);
            }

            @Override
            protected Object resolveObject(Object object) {
                return object instanceof Location location ? locations.path(location.name()) : object;
            }
        }) {
            return (T) in.readObject();
        } catch (ClassNotFoundException e) {
            throw new IOException("the driver and the executors have different jars of acct", e);
        }
    }
}
