package acct.cli.sql;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/** Arrow's memory for all results. Arrow takes a tenth of a second to load, which it can do while DuckDB does. */
public final class ArrowMemory {
    private static @Nullable CompletableFuture<BufferAllocator> loading;

    private ArrowMemory() {}

    public static synchronized void startEarly() {
        if (loading == null) {
            loading = CompletableFuture.supplyAsync(ArrowMemory::load);
        }
    }

    static synchronized BufferAllocator allocator() {
        startEarly();
        return Objects.requireNonNull(loading).join();
    }

    private static BufferAllocator load() {
        BufferAllocator allocator = new RootAllocator();
        VectorSchemaRoot.create(new Schema(List.of()), allocator).close();
        return allocator;
    }
}
