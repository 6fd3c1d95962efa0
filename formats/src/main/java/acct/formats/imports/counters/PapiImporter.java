package acct.formats.imports.counters;

import acct.formats.InputException;
import acct.formats.Parallel;
import acct.formats.dataset.Count;
import acct.formats.dataset.Counter;
import acct.formats.dataset.CounterSetupRow;
import acct.formats.dataset.DatasetBuilder;
import acct.formats.dataset.Pass;
import acct.formats.dataset.PassWriter;
import acct.formats.dataset.ProcessRow;
import acct.formats.dataset.Tables;
import acct.formats.imports.input.FileStart;
import acct.formats.imports.input.ImportLimits;
import acct.formats.imports.input.ImportProgress;
import acct.formats.imports.input.Importer;
import acct.formats.imports.input.JsonInput;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonPrimitive;
import com.google.gson.stream.MalformedJsonException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the files of PAPI's high-level interface, one for each rank. */
public final class PapiImporter implements Importer {
    private static final Pattern RANK = Pattern.compile("rank_(\\d{1,9})");
    private static final Set<String> NOT_COUNTERS = Set.of("name", "parent_region_id", "cycles", "real_time_nsec");

    /** The share of the time that the search for a heading takes. */
    private static final double SKIMMING = 0.2;

    @Override
    public String kind() {
        return "PAPI's high-level JSON";
    }

    @Override
    public boolean recognizes(FileStart file) {
        String text = file.text();
        return text.stripLeading().startsWith("{")
                && (text.contains("\"papi_version\"") || text.contains("\"parent_region_id\""));
    }

    @Override
    public Evidence convert(
            List<Path> files, DatasetBuilder dataset, @Nullable Path sourceRoot, ImportProgress progress)
            throws IOException {
        List<Path> byRank = new ArrayList<>(files);
        byRank.sort(Comparator.comparing(file -> Objects.requireNonNullElse(rank(file), -1)));
        List<Rank> ranks = Parallel.map(byRank.size(), process -> {
            Rank rank = new Rank(byRank.get(process), process);
            rank.convert(dataset, progress);
            return rank;
        });
        dataset.write(Tables.PROCESSES, ranks.stream().map(Rank::row).toList());
        dataset.write(Tables.COUNTER_SETUPS, ranks.stream().map(Rank::setup).toList());
        return CounterImports.evidence(kind(), "coverage", "PAPI does not say for how long a counter ran");
    }

    private static @Nullable Integer rank(Path file) {
        Matcher rank = RANK.matcher(String.valueOf(file.getFileName()));
        return rank.find() ? Integer.valueOf(rank.group(1)) : null;
    }

    /** One file. It has an entry for every pass, so it is streamed: once for its heading, and once for those. */
    private static final class Rank {
        private final Path file;
        private final int process;
        private final JsonObject heading = new JsonObject();
        private final Map<String, Counter> counters = new HashMap<>();
        private @Nullable Long maxMhz;
        private @Nullable String cpu;
        private int threads;
        private long spanNs;

        Rank(Path file, int process) {
            this.file = file;
            this.process = process;
        }

        void convert(DatasetBuilder dataset, ImportProgress progress) throws IOException {
            try (PassWriter writer = new PassWriter(dataset, process)) {
                read(null, progress.step(SKIMMING));
                cpu = heading.get("cpu_info") instanceof JsonPrimitive name
                        ? name.getAsString().strip()
                        : null;
                maxMhz = whole(heading.get("max_cpu_rate_mhz"));
                read(writer, progress.step(1 - SKIMMING));
            }
            if (counters.isEmpty()) {
                throw new InputException(
                        file + " holds no counts; set PAPI_EVENTS to events that papi_avail lists, and run again");
            }
        }

        private void read(@Nullable PassWriter writer, ImportProgress progress) throws IOException {
            try (JsonInput json = JsonInput.open(file, progress)) {
                for (json.beginObject(); json.hasNext(); ) {
                    String key = json.nextName();
                    if (key.equals("threads") && writer != null) {
                        readThreads(json, writer);
                    } else if (key.equals("threads") || writer != null) {
                        json.skipValue();
                    } else {
                        heading.add(key, json.nextValue());
                    }
                }
            } catch (MalformedJsonException
                    | EOFException
                    | JsonParseException
                    | IllegalStateException
                    | UnsupportedOperationException e) {
                throw new InputException(
                        file + " is not as PAPI writes it" + JsonInput.where(e)
                                + "; was it cut short, or does a region's name hold a quote or a backslash?",
                        e);
            }
        }

        private void readThreads(JsonInput json, PassWriter writer) throws IOException {
            for (json.beginObject(); json.hasNext(); threads++) {
                ImportLimits.THREADS.check(threads + 1L, file);
                json.beginEntry();
                Long thread = whole(new JsonPrimitive(json.nextName()));
                for (json.beginObject(); json.hasNext(); ) {
                    if (json.nextName().equals("regions")) {
                        readRegions(json, thread, writer);
                    } else {
                        json.skipValue();
                    }
                }
                json.endObject();
            }
            json.endObject();
        }

        private void readRegions(JsonInput json, @Nullable Long thread, PassWriter writer) throws IOException {
            long threadNs = 0;
            for (json.beginObject(); json.hasNext(); ) {
                json.beginEntry();
                String id = json.nextName();
                JsonObject region = json.nextValue().getAsJsonObject();
                Pass pass = new Pass(
                        Pass.Kind.REGION, region.get("name") instanceof JsonPrimitive name ? name.getAsString() : id);
                pass.thread = thread;
                pass.durationNs = whole(region.get("real_time_nsec"));
                for (Map.Entry<String, JsonElement> member : region.entrySet()) {
                    boolean isCounter = definitions().has(member.getKey()) || whole(member.getValue()) != null;
                    if (isCounter && !NOT_COUNTERS.contains(member.getKey())) {
                        pass.counts.add(count(member.getKey(), member.getValue()));
                    }
                }
                if (pass.durationNs != null && Objects.equals(whole(region.get("parent_region_id")), -1L)) {
                    threadNs += pass.durationNs;
                }
                writer.add(pass);
            }
            json.endObject();
            spanNs = Math.max(spanNs, threadNs);
        }

        private Count count(String name, JsonElement element) throws InputException {
            Counter counter = counters.computeIfAbsent(name, this::counter);
            ImportLimits.COUNTERS.check(counters.size(), file);
            Long value = whole(element);
            return value == null
                    ? Count.missing(counter, null, "PAPI's file holds no whole number for it")
                    : Count.of(counter, value, null);
        }

        private JsonObject definitions() {
            return heading.get("event_definitions") instanceof JsonObject all ? all : new JsonObject();
        }

        private Counter counter(String name) {
            JsonObject definition = definitions().get(name) instanceof JsonObject own ? own : new JsonObject();
            boolean ofThread = definition.has("component")
                    ? definition.get("component").getAsString().equals("perf_event")
                    : name.startsWith("PAPI_");
            boolean level = definition.has("type")
                    && definition.get("type").getAsString().equals("instant");
            return new Counter(
                    name, null, ofThread ? Counter.Scope.THREAD : Counter.Scope.UNKNOWN, Counter.Mode.UNKNOWN, level);
        }

        /** After PAPI_hl_read, a number lies in an object with the readings. */
        private static @Nullable Long whole(@Nullable JsonElement element) {
            JsonElement value = element instanceof JsonObject readings ? readings.get("region_value") : element;
            try {
                return value instanceof JsonPrimitive number
                        ? Math.max(
                                -Long.MAX_VALUE,
                                Long.parseLong(number.getAsString().strip()))
                        : null;
            } catch (NumberFormatException e) {
                return null;
            }
        }

        ProcessRow row() {
            return CounterImports.process(process, rank(file), null, spanNs, threads);
        }

        CounterSetupRow setup() {
            return new CounterSetupRow(process, CounterSetupRow.Tool.PAPI, cpu, null, maxMhz, null, null, null);
        }
    }
}
