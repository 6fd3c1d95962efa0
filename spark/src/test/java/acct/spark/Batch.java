package acct.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import acct.formats.Scheduler;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * An application that runs many commands, as Spark takes long to start. A line of commands.txt is a name and the
 * arguments; NAME.out and NAME.err get what the command prints. Then it runs recipe.sql.
 */
public final class Batch {
    private Batch() {}

    public static void main(String[] arguments) throws IOException {
        try (SparkSession session = SparkSession.builder().getOrCreate()) {
            JavaSparkContext spark = JavaSparkContext.fromSparkContext(session.sparkContext());
            Scheduler plain = new SparkScheduler(spark);
            for (String line : Files.readAllLines(Path.of("commands.txt"))) {
                String[] words = line.split(" ", -1);
                Scheduler scheduler = words[0].startsWith("retried") ? new Failing(plain) : plain;
                try (PrintWriter out = new PrintWriter(words[0] + ".out", UTF_8);
                        PrintWriter err = new PrintWriter(words[0] + ".err", UTF_8)) {
                    Locations locations = new Locations(spark.hadoopConfiguration());
                    Main.run(scheduler, locations, out, err, Arrays.copyOfRange(words, 1, words.length));
                }
            }
            List<String> rows = new ArrayList<>();
            for (String statement :
                    Files.readString(Path.of("recipe.sql")).strip().split(";", 0)) {
                for (Row row : session.sql(statement).collectAsList()) {
                    rows.add(row.mkString(" "));
                }
            }
            Files.write(Path.of("recipe.out"), rows);
        }
    }

    /** Makes each task's first attempt fail when its work is done, and leave a file with its process's id. */
    private record Failing(Scheduler scheduler) implements Scheduler {
        @Override
        public <C, I, R> void forEachInOrder(
                C shared, Recipe<C> recipe, List<I> items, Task<C, I, R> task, Consumer<R> fold) throws IOException {
            Path failures = Files.createDirectories(Path.of("failures"));
            Task<C, I, R> failing = (context, item) -> {
                R result = task.run(context, item);
                if (TaskContext.get().attemptNumber() == 0) {
                    Files.createTempFile(failures, ProcessHandle.current().pid() + "-", "");
                    throw new IllegalStateException("the first attempt fails");
                }
                return result;
            };
            scheduler.forEachInOrder(shared, recipe, items, failing, fold);
        }
    }
}
