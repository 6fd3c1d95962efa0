package acct.analyzers.traffic;

import acct.analyzers.Run;
import acct.formats.dataset.DirectiveRow;
import acct.formats.dataset.MappingRow;
import acct.formats.dataset.Tables;
import java.io.IOException;
import java.util.Collections;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What kernels and libraries may have done to the data on the devices. In doubt, they have read and written it. */
final class DeviceUse {
    /** A kernel's claim on some data. */
    record Use(Stay stay, MappingRow.Access access) {}

    private final boolean indirect;
    private final Set<String> wordsInKernels;
    private long tick;
    private long kernels;
    private long lastKernel = Stay.NEVER;
    private long lastBlind = Stay.NEVER;
    private long lentUpTo = -1;

    DeviceUse(boolean indirect, Set<String> wordsInKernels) {
        this.indirect = indirect;
        this.wordsInKernels = wordsInKernels;
    }

    /** The words, in lower case, on those lines of kernels that the dataset holds. */
    static Set<String> wordsInKernels(Run run) throws IOException {
        Set<String> words = new HashSet<>();
        Pattern separator = Pattern.compile("\\W+");
        for (DirectiveRow directive : run.dataset().all(Tables.DIRECTIVES)) {
            String name = directive.name();
            boolean computes = name.startsWith("parallel") || name.startsWith("kernels") || name.startsWith("serial");
            for (int line = directive.lastLine() + 1; computes && line <= directive.endLine(); line++) {
                String text = run.sourceLine(directive.file(), line);
                if (text != null) {
                    Collections.addAll(words, separator.split(text.toLowerCase(Locale.ROOT), -1));
                }
            }
        }
        return words;
    }

    /** A moment after all earlier ones. */
    long tick() {
        return ++tick;
    }

    long kernels() {
        return kernels;
    }

    void kernel(Use @Nullable [] uses, long queue) {
        kernels++;
        lastKernel = ++tick;
        if (uses == null || indirect) {
            lastBlind = tick;
            return;
        }
        for (Use use : uses) {
            Stay stay = use.stay();
            stay.listed = true;
            stay.used = tick;
            if (use.access() == MappingRow.Access.UNKNOWN) {
                stay.written = tick;
                stay.writtenOn = queue;
            } else if (use.access() == MappingRow.Access.READ && stay.lastReader != tick) {
                stay.lastReader = tick;
                stay.readers++;
            }
        }
    }

    /** Something that is no kernel may have reached any data. */
    void unseenWork() {
        lastBlind = ++tick;
    }

    /** The program took the device address of one of the stays so far. */
    void lend(long lastStay) {
        lentUpTo = lastStay;
    }

    boolean isLent(Stay stay) {
        return stay.lent || stay.id <= lentUpTo;
    }

    /** Fixes what may have happened to a stay that ends, so that later work does not count against it. */
    void end(Stay stay) {
        stay.written = Math.max(stay.written, lastUnlisted(stay));
    }

    boolean mayBeWrittenSince(Copy copy) {
        return Math.max(copy.stay.written, lastUnlisted(copy.stay)) > copy.tick;
    }

    boolean mayBeReadSince(Copy copy) {
        return Math.max(Math.max(copy.stay.used, copy.stay.downloaded), lastUnlisted(copy.stay)) > copy.tick;
    }

    /** Whether every kernel since, if there was any, names the data and can only read it. */
    boolean onlyReadersSince(Copy copy) {
        return kernels - copy.kernelsBefore == copy.stay.readers - copy.readersBefore;
    }

    private long lastUnlisted(Stay stay) {
        if (isLent(stay)) {
            return Long.MAX_VALUE;
        }
        // GCC passes a pointer that no clause names as a bare value.
        boolean byPointer = !stay.listed
                && (stay.variable == null || wordsInKernels.contains(stay.variable.toLowerCase(Locale.ROOT)));
        return byPointer ? Math.max(lastKernel, lastBlind) : lastBlind;
    }
}
