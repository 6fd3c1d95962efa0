package acct.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Runs the command line and spark-submit in a folder, as a user does. */
record Shell(Path folder) {
    static final Path HOME = Path.of(System.getProperty("acct.home")).normalize();
    static final String JAR = HOME.resolve("spark/target/acct-spark.jar").toString();
    private static final Path SPARK = Path.of(System.getProperty("spark.home"));
    private static final String QUICK_START = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC";

    record Result(int status, String out, String err) {
        Result succeeded() {
            assertThat(status).as(out + err).isZero();
            return this;
        }
    }

    /** Runs a script, in which $acct is the command line and $home the checkout. */
    Result script(String text) throws IOException, InterruptedException {
        return run(List.of("sh", "-ec", text));
    }

    /** Submits to two executors, each a process of its own, with every port on the loopback address. */
    Result submit(String... arguments) throws IOException, InterruptedException {
        List<String> options = new ArrayList<>(List.of("--master", "local-cluster[2,1,1024]"));
        for (String setting : List.of(
                "spark.ui.enabled=false",
                "spark.driver.host=127.0.0.1",
                "spark.driver.bindAddress=127.0.0.1",
                "spark.driver.extraJavaOptions=" + QUICK_START,
                "spark.executor.extraJavaOptions=" + QUICK_START,
                "spark.scheduler.minRegisteredResourcesRatio=1",
                "spark.cores.max=2")) {
            options.addAll(List.of("--conf", setting));
        }
        options.addAll(List.of(arguments));
        options.addAll(
                0, Files.exists(SPARK.resolve("bin/spark-submit")) ? List.of(SPARK + "/bin/spark-submit") : launcher());
        return run(options);
    }

    /** Maven has Spark's jars but not its scripts. This is what bin/spark-submit does: ask the launcher, and obey. */
    private static List<String> launcher() {
        return List.of("bash", "-c", """
                mapfile -d '' words < <("$JAVA_HOME/bin/java" -cp "$SPARK_HOME/jars/*" \
                    org.apache.spark.launcher.Main org.apache.spark.deploy.SparkSubmit "$@" | sed 1d)
                exec "${words[@]}"
                """, "spark-submit");
    }

    private Result run(List<String> command) throws IOException, InterruptedException {
        Path out = Files.createTempFile(folder, "out", ".txt");
        Path err = Files.createTempFile(folder, "err", ".txt");
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment().keySet().removeIf(name -> name.matches("(ACCT?|SLURM|PMIX?|OMPI|SPARK|HADOOP|YARN)_.*"));
        builder.environment()
                .putAll(Map.of(
                        "home", HOME.toString(),
                        "acct", HOME.resolve("acct").toString(),
                        "JAVA_HOME", System.getProperty("java.home"),
                        "SPARK_HOME", SPARK.toString(),
                        "SPARK_SCALA_VERSION", "2.13",
                        "SPARK_LOCAL_IP", "127.0.0.1",
                        "SPARK_LOCAL_HOSTNAME", "127.0.0.1"));
        Process process =
                builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
        try {
            process.getOutputStream().close();
            assertThat(process.waitFor(15, TimeUnit.MINUTES))
                    .as("%s ends", command)
                    .isTrue();
            return new Result(process.exitValue(), Files.readString(out), Files.readString(err));
        } finally {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
    }
}
