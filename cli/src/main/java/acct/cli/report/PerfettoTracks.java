package acct.cli.report;

import acct.analyzers.Place;
import acct.analyzers.profile.CounterCursor;
import acct.analyzers.profile.DirectiveProfile;
import acct.analyzers.profile.Profile;
import acct.analyzers.profile.Span;
import acct.analyzers.profile.SpanStream;
import acct.analyzers.profile.Track;
import acct.analyzers.profile.Window;
import acct.formats.dataset.Names;
import com.carrotsearch.hppc.IntObjectHashMap;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes one process's timeline as Perfetto tracks. */
final class PerfettoTracks implements SpanStream.Sink {
    private static final List<String> CATEGORIES =
            Arrays.stream(Span.Work.values()).map(Names::of).toList();

    private final PerfettoPackets packets;
    private final Profile profile;
    private final long process;
    private final Map<Track, Row> rows = new LinkedHashMap<>();
    private final Map<String, Long> counters = new HashMap<>();
    private final IntObjectHashMap<Labels> labels = new IntObjectHashMap<>();
    private long spans;

    /** A site's texts, made once since they are looked up for every event. */
    private record Labels(String name, String enqueued, String hostCode, String directive) {}

    /** A track holds back its last span, since a later wait may start a flow there. */
    private static final class Row {
        final long id;
        PerfettoPackets.Event first;
        PerfettoPackets.Event last;
        long startNs;
        long endNs;

        Row(long id, PerfettoPackets.Event none) {
            this.id = id;
            this.first = none;
            this.last = none;
        }
    }

    PerfettoTracks(PerfettoPackets packets, Profile profile, long process) {
        this.packets = packets;
        this.profile = profile;
        this.process = process;
    }

    @Override
    public void span(Span span) throws IOException {
        spans++;
        Row row = rows.get(span.track());
        long id = row == null ? packets.track(process, span.track().name(), rank(span.track())) : row.id;
        if (row != null) {
            flush(row);
        }
        // Work whose device time is unknown must not be summed as if it were known.
        PerfettoPackets.Event first =
                packets.event(span.measured() ? PerfettoPackets.Type.BEGIN : PerfettoPackets.Type.INSTANT, id);
        if (row == null) {
            row = new Row(id, first);
            rows.put(span.track(), row);
        }
        describe(span, first);
        row.first = first;
        row.last = span.measured() ? packets.event(PerfettoPackets.Type.END, id) : first;
        // Slices of one track may not overlap.
        row.startNs = Math.max(span.startNs(), row.endNs);
        row.endNs = span.measured() ? Math.max(span.endNs(), row.startNs) : row.startNs;
    }

    private void describe(Span span, PerfettoPackets.Event event) {
        String category = CATEGORIES.get(span.work().ordinal());
        String own = span.name();
        if (span.site() == Span.NO_SITE) {
            event.name(category, own != null ? own : category.replace('_', ' '));
        } else {
            Labels site = labels(span.site());
            boolean enqueued = !span.measured() && span.work() != Span.Work.WAIT;
            event.name(
                            category,
                            span.work() == Span.Work.HOST_CODE ? site.hostCode : enqueued ? site.enqueued : site.name)
                    .argument("seq", span.seq())
                    .argument("directive", site.directive);
            if (own != null) {
                event.argument("kernel", own);
            }
        }
        if (span.bytes() > 0) {
            event.argument("bytes", span.bytes());
        }
    }

    private Labels labels(int site) {
        Labels known = labels.get(site);
        if (known == null) {
            DirectiveProfile directive = profile.directives().get(profile.indexOf(site));
            String name = name(directive);
            known = new Labels(name, "enqueued: " + name, "host code before " + name, directive.text());
            labels.put(site, known);
        }
        return known;
    }

    private static String name(DirectiveProfile directive) {
        Place nowhere = new Place("", null, null, null, null, "");
        Place place = directive.place();
        boolean known = place.line() != null || place.function() != null || place.address() != null;
        return directive.name() + (known ? " " + place.seenFrom(nowhere) : "");
    }

    /** The order of {@link Track#compareTo}, in the 31 bits that Perfetto has for it. */
    private static int rank(Track track) {
        long device = track.isOnDevice() ? 1 + Math.min(track.device(), 126) : 0;
        return (int) (device << 23 | track.type().ordinal() << 20 | Math.min(track.number() + 1, (1 << 20) - 1));
    }

    @Override
    public void arrow(Span from, Span to, boolean certain) {
        Row source = rows.get(from.track());
        Row target = rows.get(to.track());
        // Perfetto would turn a flow round that ended before it began.
        if (certain && source != null && target != null && source.startNs <= target.endNs) {
            long flow = packets.newId();
            source.first.startFlow(flow);
            target.last.endFlow(flow);
        }
    }

    @Override
    public void memory(long device, long atNs, long bytes) throws IOException {
        String name = (device == 0 ? "device memory" : "device " + device + " memory")
                + (profile.isModelled() ? " (modelled)" : "");
        count(name, PerfettoPackets.Unit.BYTES, atNs, (double) bytes);
    }

    /** A count stands for as long as it was counted. */
    void count(CounterCursor counter, long offsetNs, Window window) throws IOException {
        long startNs = offsetNs + counter.startNs();
        if (counter.hasTimes()
                && !Double.isNaN(counter.value())
                && window.overlaps(startNs, startNs + counter.durationNs())) {
            String where = counter.site() != Span.NO_SITE ? counter.kind() + "s" : counter.region();
            String name =
                    counter.name() + " in " + where + (counter.thread() > 0 ? ", thread " + counter.thread() : "");
            PerfettoPackets.Unit unit =
                    "ns".equals(counter.unit()) ? PerfettoPackets.Unit.NANOSECONDS : PerfettoPackets.Unit.COUNT;
            count(name, unit, startNs, counter.value());
            count(name, unit, startNs + counter.durationNs(), 0);
        }
    }

    private void count(String name, PerfettoPackets.Unit unit, long atNs, double value) throws IOException {
        Long track = counters.get(name);
        if (track == null) {
            track = packets.counter(process, name, unit);
            counters.put(name, track);
        }
        packets.event(PerfettoPackets.Type.COUNTER, track).value(value).writeAt(atNs);
    }

    /** Returns the number of spans. */
    long finish() throws IOException {
        for (Row row : rows.values()) {
            flush(row);
        }
        return spans;
    }

    private static void flush(Row row) throws IOException {
        row.first.writeAt(row.startNs);
        if (!row.last.equals(row.first)) {
            row.last.writeAt(row.endNs);
        }
    }
}
