package acct.analyzers.data.traffic;

import acct.analyzers.Run;
import acct.analyzers.memory.Operation;
import acct.analyzers.replay.DataRange;
import acct.analyzers.replay.Event;
import acct.analyzers.replay.Slots;
import acct.formats.dataset.DirectiveRow;
import acct.formats.dataset.Tables;
import java.io.IOException;
import java.util.Collections;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** What kernels and libraries may have done to the data on the devices. In doubt, they have read and written it. */
final class DeviceUse {
    private final boolean indirect;
    private final Set<String> wordsInKernels;
    private long tick;
    private long kernels;
    private long lastKernel = MappingUse.NEVER;
    private long lastBlind = MappingUse.NEVER;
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

    void kernel(Event event) {
        Slots<DataRange> uses = event.uses;
        kernels += event.times;
        lastKernel = ++tick;
        if (uses == null || indirect) {
            lastBlind = tick;
            return;
        }
        for (int i = 0; i < uses.size(); i++) {
            DataRange use = uses.get(i);
            MappingUse data = MappingUse.of(use.mapping);
            if (data == null) {
                continue;
            }
            data.listed = true;
            data.used = tick;
            if (use.operation == Operation.KERNEL) {
                data.written = tick;
                data.writtenOn = event.queueNumber;
            } else if (use.operation == Operation.KERNEL_READ && data.lastReader != tick) {
                data.lastReader = tick;
                data.readers += event.times;
            }
        }
    }

    /** Something that is no kernel may have reached any data. */
    void unseenWork() {
        lastBlind = ++tick;
    }

    /** The program took the device address of one of the mappings so far. */
    void lend(long lastMapping) {
        lentUpTo = lastMapping;
    }

    boolean isLent(MappingUse data) {
        return data.lent || data.mapping.id <= lentUpTo;
    }

    /** Fixes what may have happened to a mapping that ends, so that later work does not count against it. */
    void end(MappingUse data) {
        data.written = Math.max(data.written, lastUnlisted(data));
    }

    boolean mayBeWrittenSince(Transfer copy) {
        return Math.max(copy.data.written, lastUnlisted(copy.data)) > copy.tick;
    }

    boolean mayBeReadSince(Transfer copy) {
        return Math.max(Math.max(copy.data.used, copy.data.downloaded), lastUnlisted(copy.data)) > copy.tick;
    }

    /** Whether every kernel since, if there was any, names the data and can only read it. */
    boolean onlyReadersSince(Transfer copy) {
        return kernels - copy.kernelsBefore == copy.data.readers - copy.readersBefore;
    }

    private long lastUnlisted(MappingUse data) {
        if (isLent(data)) {
            return Long.MAX_VALUE;
        }
        // GCC passes a pointer that no clause names as a bare value.
        boolean byPointer = !data.listed
                && (data.mapping.variable == null
                        || wordsInKernels.contains(data.mapping.variable.toLowerCase(Locale.ROOT)));
        return byPointer ? Math.max(lastKernel, lastBlind) : lastBlind;
    }
}
