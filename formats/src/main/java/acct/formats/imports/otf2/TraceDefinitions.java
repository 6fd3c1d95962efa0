package acct.formats.imports.otf2;

import acct.formats.imports.trace.ImportedAction;
import acct.formats.imports.trace.ImportedSite;
import acct.formats.imports.trace.ImportedStep;
import com.carrotsearch.hppc.LongObjectHashMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A trace's global definitions: its clock, its processes and streams, and its OpenACC and CUDA regions. */
final class TraceDefinitions {
    private static final String ID = "(\\d{1,19})";
    private static final Pattern CLOCK =
            Pattern.compile("CLOCK_PROPERTIES +Ticks per Seconds: " + ID + ", Global Offset: " + ID + ".*");
    private static final Pattern GROUP = Pattern.compile("LOCATION_GROUP +" + ID
            + " +Name: \"(.*?)\" <\\d+>, Type: \\w+, Parent: (?:\"(?:\\w+::)?(.*?)\" <\\d+>|\\w+)(?:, Creator: \".*\" <"
            + ID + ">)?.*");
    private static final Pattern LOCATION =
            Pattern.compile("LOCATION +" + ID + " +Name: \"(.*?)\" <\\d+>, Type: (\\w+),.* <" + ID + ">");
    private static final Pattern REGION =
            Pattern.compile("REGION +" + ID + " +Name: \"(.*?)\" <\\d+> .*, Paradigm: \"?(?i:(OpenACC)|CUDA)\\b.*");
    private static final Pattern STREAM = Pattern.compile("CUDA\\[(\\d{1,9}):(\\d{1,18})].*");
    private static final Pattern EVENT_COUNT = Pattern.compile("# Events: (\\d{1,15}),");
    private static final Pattern RANK = Pattern.compile(".*Rank (\\d{1,9})");
    private static final Pattern OPENACC = Pattern.compile("acc_(\\w+)(?:@(.*):(\\d{1,9}))?");

    /** Score-P 2 has one region for all of a data construct. It stands as that construct's start. */
    private static final String DATA_REGION = "data";

    private static final Map<String, ImportedAction> ACTIONS = Map.ofEntries(
            Map.entry("init", ImportedAction.INIT),
            Map.entry("shutdown", ImportedAction.SHUTDOWN),
            Map.entry("compute", ImportedAction.COMPUTE),
            Map.entry("update", ImportedAction.UPDATE),
            Map.entry(DATA_REGION, ImportedAction.ENTER_DATA),
            Map.entry("data_enter", ImportedAction.ENTER_DATA),
            Map.entry("data_exit", ImportedAction.EXIT_DATA),
            Map.entry("launch_kernel", ImportedAction.LAUNCH),
            Map.entry("upload", ImportedAction.UPLOAD),
            Map.entry("download", ImportedAction.DOWNLOAD),
            Map.entry("wait", ImportedAction.WAIT));

    final LongObjectHashMap<Region> regions = new LongObjectHashMap<>();
    final LongObjectHashMap<Location> locations = new LongObjectHashMap<>();
    private final LongObjectHashMap<Group> groups = new LongObjectHashMap<>();
    private final Set<ImportedAction> actions = EnumSet.noneOf(ImportedAction.class);
    private double nsPerTick = 1;
    private long firstTick;
    private long events;

    /** @param openAcc null for a CUDA call or kernel */
    record Region(String name, @Nullable ImportedSite openAcc, boolean spansData) {}

    /** @param creator for a CUDA context, its process's group; else its own */
    record Group(
            long creator, @Nullable Integer rank, @Nullable String host) {}

    /** A host thread, or a CUDA stream. */
    record Location(long group, long device, long stream) {
        boolean isStream() {
            return stream != ImportedStep.UNKNOWN;
        }
    }

    void take(String line) {
        Matcher match = REGION.matcher(line);
        if (match.matches()) {
            addRegion(number(match, 1), match.group(2), match.start(3) >= 0);
        } else if (match.usePattern(CLOCK).matches()) {
            nsPerTick = 1e9 / (double) Math.max(1, number(match, 1));
            firstTick = number(match, 2);
        } else if (match.usePattern(GROUP).matches()) {
            Matcher rank = RANK.matcher(match.group(2));
            groups.put(
                    number(match, 1),
                    new Group(
                            number(match, match.start(4) >= 0 ? 4 : 1),
                            rank.matches() ? Integer.valueOf(rank.group(1)) : null,
                            match.group(3)));
        } else if (match.usePattern(LOCATION).matches()) {
            Matcher count = EVENT_COUNT.matcher(line);
            events += count.find() ? number(count, 1) : 0;
            Matcher stream = STREAM.matcher(match.group(2));
            if (stream.matches()) {
                locations.put(number(match, 1), new Location(number(match, 4), number(stream, 1), number(stream, 2)));
            } else if (match.group(3).equals("CPU_THREAD")) {
                locations.put(
                        number(match, 1), new Location(number(match, 4), ImportedStep.UNKNOWN, ImportedStep.UNKNOWN));
            }
        }
    }

    private static long number(Matcher match, int group) {
        return Long.parseUnsignedLong(match.group(group));
    }

    private void addRegion(long id, String name, boolean openAcc) {
        Matcher parts = OPENACC.matcher(name);
        ImportedAction action = parts.matches() ? ACTIONS.get(parts.group(1)) : null;
        if (!openAcc) {
            regions.put(id, new Region(name, null, false));
        } else if (action != null) {
            ImportedSite origin = new ImportedSite(
                    action, parts.group(2), parts.start(3) < 0 ? 0 : number(parts, 3), null, null, false);
            regions.put(id, new Region(name, origin, parts.group(1).equals(DATA_REGION)));
            actions.add(action);
        }
    }

    /** How many events the trace should have; 0 if it does not say. */
    long events() {
        return events;
    }

    int size() {
        return regions.size() + locations.size() + groups.size();
    }

    boolean hasDeviceRegions() {
        return !regions.isEmpty();
    }

    boolean has(ImportedAction action) {
        return actions.contains(action);
    }

    Group processOf(Location location) {
        Group own = groups.getOrDefault(location.group(), new Group(location.group(), null, null));
        return groups.getOrDefault(own.creator(), own);
    }

    long ns(long tick) {
        return Math.round((double) (tick - firstTick) * nsPerTick);
    }
}
