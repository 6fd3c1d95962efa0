package acct.cli.repl;

import acct.analyzers.Words;
import acct.cli.render.Terminal;
import acct.cli.sql.Sql;
import acct.cli.sql.SqlSession;
import acct.cli.sql.Units;
import acct.formats.InputException;
import acct.formats.UserPaths;
import acct.formats.dataset.EventRow;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Draws events in order, with a lane for the host and one for each queue, and waits as arrows between lanes. */
final class ReplTimeline {
    private static final int AROUND = 8;
    private static final int AROUND_EACH = 3;

    /** The host, if all is null. */
    private record Lane(@Nullable String device, @Nullable Long queue) {}

    /** @param awaited null for all queues of the device */
    private record Wait(@Nullable Lane awaited, Lane waiter, boolean certain) {}

    private record Event(
            long seq, String start, String kind, String device, Lane lane, String text, List<Wait> waits) {}

    private static final Lane HOST = new Lane(null, null);

    private final SqlSession session;
    private final Terminal page;
    private final List<Lane> lanes = new ArrayList<>();
    private int laneWidth = 4;
    /** Named once in the heading if every event is from it. */
    private String onlyFile = "";

    ReplTimeline(SqlSession session, Terminal page) {
        this.session = session;
        this.page = page;
    }

    void draw(long process, long seq) throws IOException {
        draw(process, List.of(seq));
    }

    void draw(long process, List<Long> marked) throws IOException {
        List<Event> events = read(process, marked);
        if (events.stream().noneMatch(event -> marked.contains(event.seq))) {
            throw new InputException("process " + process + " has no event " + marked.get(0));
        }
        List<String> names = chooseLanes(events);
        Event last = events.get(events.size() - 1);
        int startWidth = events.stream().mapToInt(event -> event.start.length()).reduce("start".length(), Math::max);
        String margin = "%s %" + Math.max(3, Long.toString(last.seq).length()) + "s  %" + startWidth + "s  ";
        String blank = margin.formatted(" ", "", "");
        String heading = names.stream().map(("%-" + laneWidth + "s")::formatted).collect(Collectors.joining());
        page.line((margin.formatted(" ", "seq", "start") + heading + onlyFile).stripTrailing());
        long next = events.get(0).seq;
        for (Event event : events) {
            if (event.seq != next) {
                page.line(blank + new String(lifelines(':')) + Words.count(event.seq - next, "event") + " left out");
            }
            next = event.seq + 1;
            char[] row = lifelines('|');
            event.waits.forEach(wait -> arrow(row, wait, event.device));
            if (event.waits.isEmpty() || !(event.kind.equals("wait") || event.kind.equals("test"))) {
                if (!event.waits.isEmpty()) {
                    page.line(blank + new String(row).stripTrailing());
                    System.arraycopy(lifelines('|'), 0, row, 0, row.length);
                }
                row[at(event.lane)] = event.kind.equals("compute") ? 'K' : '*';
            }
            String mark = marked.contains(event.seq) ? ">" : " ";
            page.line(margin.formatted(mark, event.seq, event.start) + new String(row) + event.text);
        }
        page.line("in the order issued; K kernel, * other work, + waits for o (dotted: perhaps)");
    }

    /** Returns their names. */
    private List<String> chooseLanes(List<Event> events) {
        Set<Lane> queues = new HashSet<>();
        for (Event event : events) {
            queues.add(event.lane);
            for (Wait wait : event.waits) {
                queues.add(wait.waiter);
                queues.add(Objects.requireNonNullElse(wait.awaited, HOST));
            }
        }
        queues.remove(HOST);
        boolean oneDevice = queues.stream().map(Lane::device).distinct().count() <= 1;
        lanes.add(HOST);
        queues.stream()
                .sorted(Comparator.comparing((Lane lane) -> String.valueOf(lane.device))
                        .thenComparing(lane -> Objects.requireNonNull(lane.queue)))
                .forEach(lanes::add);
        List<String> names = new ArrayList<>(List.of("host"));
        for (Lane lane : lanes.subList(1, lanes.size())) {
            boolean bare = Objects.equals(lane.queue, EventRow.DEFAULT_QUEUE);
            names.add((oneDevice ? "" : lane.device + "/") + (bare ? "async" : "q" + lane.queue));
        }
        names.forEach(name -> laneWidth = Math.max(laneWidth, name.length() + 1));
        return names;
    }

    private char[] lifelines(char line) {
        return (line + " ".repeat(laneWidth - 1)).repeat(lanes.size()).toCharArray();
    }

    private int at(Lane lane) {
        return lanes.indexOf(lane) * laneWidth;
    }

    private void arrow(char[] row, Wait wait, String device) {
        int to = at(wait.waiter);
        row[to] = '+';
        for (Lane lane : lanes) {
            int from = at(lane);
            if (from != to && (wait.awaited == null ? device.equals(lane.device) : lane.equals(wait.awaited))) {
                for (int i = Math.min(from, to) + 1; i < Math.max(from, to); i++) {
                    row[i] = row[i] == 'o' ? 'o' : wait.certain ? '-' : '.';
                }
                row[from] = 'o';
                row[from < to ? to - 1 : to + 1] = from < to ? '>' : '<';
            }
        }
    }

    private List<Event> read(long process, List<Long> marked) throws IOException {
        int around = marked.size() == 1 ? AROUND : AROUND_EACH;
        String window = marked.stream()
                .map(seq -> "seq BETWEEN " + (seq - around) + " AND " + (seq + around))
                .collect(Collectors.joining(" OR ", "process = " + process + " AND (", ")"));
        String query = """
                SELECT seq, start_ns, kind, concat(device_type, device), queue, construct, e.file, e.line, up, down, waits
                FROM (FROM %1$s.events WHERE %2$s) AS e JOIN %1$s.sites USING (site)
                LEFT JOIN (SELECT seq, sum(bytes) FILTER (direction = 'upload') AS up,
                    sum(bytes) FILTER (direction = 'download') AS down
                    FROM %1$s.transfers WHERE %2$s GROUP BY seq) USING (seq)
                LEFT JOIN (SELECT seq, list([awaited, waiting_queue,
                        (evidence IN ('possible', 'unseen'))::BIGINT]) AS waits
                    FROM %1$s.waits WHERE %2$s AND (waiter = 'host' OR waiting_queue IS NOT NULL)
                    GROUP BY seq) USING (seq)
                ORDER BY seq
                """.formatted(Sql.identifier(session.current().name()), window);
        List<List<@Nullable Object>> rows = session.database().rows(query);
        if (rows.stream().map(row -> row.get(6)).distinct().count() == 1
                && rows.get(0).get(6) instanceof String file) {
            onlyFile = UserPaths.baseName(file);
        }
        return rows.stream().map(this::event).toList();
    }

    private Event event(List<@Nullable Object> row) {
        String device = String.valueOf(row.get(3));
        List<Wait> waits = new ArrayList<>();
        for (Object item : row.get(10) instanceof List<?> list ? list : List.of()) {
            List<?> wait = (List<?>) item;
            Lane awaited = wait.get(0) == null ? null : lane(device, wait.get(0));
            waits.add(new Wait(awaited, lane(device, wait.get(1)), Objects.equals(wait.get(2), 0L)));
        }
        String file = onlyFile.isEmpty() && row.get(6) instanceof String path ? UserPaths.baseName(path) : "";
        String text = (file + (row.get(7) == null ? "" : ":" + row.get(7)) + " " + row.get(5)).strip()
                + (row.get(8) instanceof Number up ? ", " + Units.BYTES.show(up) + " up" : "")
                + (row.get(9) instanceof Number down ? ", " + Units.BYTES.show(down) + " down" : "");
        return new Event(
                (Long) Objects.requireNonNull(row.get(0)),
                row.get(1) instanceof Number start ? Units.MOMENT.show(start) : "-",
                String.valueOf(row.get(2)),
                device,
                lane(device, row.get(4)),
                text,
                waits);
    }

    private static Lane lane(String device, @Nullable Object queue) {
        return queue == null ? HOST : new Lane(device, (Long) queue);
    }
}
