package acct.spark;

import acct.formats.Outcome;
import acct.formats.Scheduler;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;

/** Runs each task as one of Spark's. */
public final class SparkScheduler implements Scheduler {
    /** The driver holds one job's results at a time, so a job has only enough tasks to keep the executors busy. */
    private static final int TASKS_FOR_A_CORE = 8;

    private static final int LEAST_TASKS = 256;

    private final JavaSparkContext spark;
    private final Locations locations;
    private final Broadcast<SerializableConfiguration> configuration;
    private final IdentityHashMap<Recipe<?>, Broadcast<byte[]>> recipes = new IdentityHashMap<>();

    public SparkScheduler(JavaSparkContext spark) {
        this.spark = spark;
        this.locations = new Locations(spark.hadoopConfiguration());
        this.configuration = spark.broadcast(new SerializableConfiguration(spark.hadoopConfiguration()));
    }

    @Override
    public <C, I, R> void forEachInOrder(
            C shared, Recipe<C> recipe, List<I> items, Task<C, I, R> task, Consumer<R> fold) throws IOException {
        if (!recipes.containsKey(recipe)) {
            recipes.put(recipe, spark.broadcast(Wire.pack(recipe)));
        }
        Remote remote = new Remote(configuration, Objects.requireNonNull(recipes.get(recipe)), Wire.pack(task));
        int batch = Math.max(LEAST_TASKS, TASKS_FOR_A_CORE * spark.defaultParallelism());
        for (int first = 0; first < items.size(); first += batch) {
            List<byte[]> packed = new ArrayList<>();
            for (I item : items.subList(first, Math.min(items.size(), first + batch))) {
                packed.add(Wire.pack(item));
            }
            spark.setJobDescription(name(task) + ", " + (first + 1) + " to " + (first + packed.size()));
            for (byte[] result : collect(packed, remote)) {
                fold.accept(Wire.unpack(result, locations));
            }
        }
    }

    private static String name(Task<?, ?, ?> task) {
        return task instanceof Outcome.Contained<?, ?, ?> contained
                ? name(contained.task())
                : task.getClass().getName();
    }

    /** Spark throws checked exceptions without declaring them. A failure of input or storage is no bug of acct's. */
    private List<byte[]> collect(List<byte[]> items, Remote remote) throws IOException {
        try {
            return spark.parallelize(items, items.size()).map(remote).collect();
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            Throwable cause = e.getCause() instanceof UncheckedIOException wrapped ? wrapped.getCause() : e.getCause();
            if (cause instanceof RuntimeException bug) {
                throw bug;
            }
            throw new IOException(cause instanceof IOException ? cause.getMessage() : e.getMessage(), e);
        }
    }

    /** What runs on an executor. */
    private static final class Remote implements Function<byte[], byte[]> {
        private static final long serialVersionUID = 1;

        private final Broadcast<SerializableConfiguration> configuration;
        private final Broadcast<byte[]> recipe;
        private final byte[] task;

        Remote(Broadcast<SerializableConfiguration> configuration, Broadcast<byte[]> recipe, byte[] task) {
            this.configuration = configuration;
            this.recipe = recipe;
            this.task = task;
        }

        @Override
        public byte[] call(byte[] item) throws IOException {
            Locations locations = new Locations(configuration.value().value());
            Task<Object, Object, Object> unpacked = Wire.unpack(task, locations);
            return Wire.pack(unpacked.run(Made.from(recipe, locations), Wire.unpack(item, locations)));
        }
    }

    /** An executor makes what the tasks share once, and keeps it until a task needs something else. */
    private record Made(long recipe, Object shared) {
        private static @Nullable Made last;

        static synchronized Object from(Broadcast<byte[]> recipe, Locations locations) throws IOException {
            if (last == null || last.recipe != recipe.id()) {
                Recipe<Object> unpacked = Wire.unpack(recipe.value(), locations);
                last = new Made(recipe.id(), unpacked.make());
            }
            return last.shared;
        }
    }
}
