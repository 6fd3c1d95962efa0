package acct.formats.dialects.callbacks;

import acct.formats.dataset.Kind;
import acct.formats.place.DirectiveFilter;
import acct.formats.raw.Callback;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;

/** The events of the profiling interface, which all known runtimes number alike. */
public enum CallbackEvent {
    INIT(1, Kind.INIT),
    SHUTDOWN(3, Kind.SHUTDOWN),
    RUNTIME_SHUTDOWN(5, Kind.SHUTDOWN),
    CREATE(6, Kind.ENTER_DATA),
    DELETE(7, Kind.EXIT_DATA),
    ALLOC(8, Kind.ALLOCATE),
    FREE(9, Kind.FREE),
    ENTER_DATA(10, Kind.ENTER_DATA),
    EXIT_DATA(12, Kind.EXIT_DATA),
    UPDATE(14, Kind.UPDATE),
    COMPUTE(16, Kind.COMPUTE),
    LAUNCH(18, Kind.COMPUTE),
    UPLOAD(20, Kind.UPDATE),
    DOWNLOAD(22, Kind.UPDATE),
    WAIT(24, Kind.WAIT),
    OTHER(-1, Kind.QUERY);

    public static final long PARENT_ROUTINE = 15;

    /** The directives by their acc_construct_t, but for those that do not narrow anything. */
    private static final Map<Long, String> PARENTS = Map.of(
            0L,
            "parallel",
            1L,
            "kernels",
            3L,
            "data",
            4L,
            "enter data",
            5L,
            "exit data",
            6L,
            "host_data",
            8L,
            "declare",
            12L,
            "update",
            14L,
            "wait",
            16L,
            "serial");

    private static final CallbackEvent[] BY_NUMBER = new CallbackEvent[26];

    static {
        Arrays.fill(BY_NUMBER, OTHER);
        for (CallbackEvent event : values()) {
            BY_NUMBER[Math.max(0, event.number)] = event;
        }
    }

    public final int number;
    public final Kind kind;

    CallbackEvent(int number, Kind kind) {
        this.number = number;
        this.kind = kind;
    }

    public static CallbackEvent of(int number) {
        return number >= 0 && number < BY_NUMBER.length ? BY_NUMBER[number] : OTHER;
    }

    /** Whether it stands for a directive, and not for a piece of a directive's work. */
    public boolean isDirective() {
        return this == ENTER_DATA || this == EXIT_DATA || this == UPDATE || this == COMPUTE || this == WAIT;
    }

    /** Whether it gives a queue something to do. */
    boolean enqueues() {
        return this == UPLOAD || this == DOWNLOAD || this == LAUNCH;
    }

    /** The start of a data directive on NVHPC names another queue than its work. Importers see to that themselves. */
    public boolean namesStaleQueue(Callback callback) {
        return (this == ENTER_DATA || this == EXIT_DATA || this == UPDATE)
                && !callback.implicit
                && callback.parentConstruct != Callback.UNKNOWN;
    }

    /** The directives that can cause it. The parent construct narrows them only where it is one of those. */
    public Set<String> directives(long parentConstruct, boolean implicit) {
        Set<String> possible = switch (this) {
            case COMPUTE, LAUNCH -> DirectiveFilter.COMPUTE;
            case UPDATE -> Set.of("update");
            case INIT ->
                Set.of(
                        "parallel",
                        "kernels",
                        "serial",
                        "data",
                        "enter data",
                        "exit data",
                        "update",
                        "wait",
                        "init",
                        "set");
            case ENTER_DATA -> Set.of("parallel", "kernels", "serial", "data", "host_data", "declare", "enter data");
            case EXIT_DATA -> Set.of("parallel", "kernels", "serial", "data", "host_data", "declare", "exit data");
            default -> Set.copyOf(PARENTS.values());
        };
        String parent = PARENTS.getOrDefault(parentConstruct, "");
        if (this == INIT || !possible.contains(parent)) {
            return this == WAIT && !implicit ? Set.of("wait") : possible;
        }
        return DirectiveFilter.COMPUTE.contains(parent) ? DirectiveFilter.COMPUTE : Set.of(parent);
    }
}
