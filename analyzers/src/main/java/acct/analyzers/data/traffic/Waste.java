package acct.analyzers.data.traffic;

import acct.analyzers.Finding;
import java.io.Serializable;
import java.util.BitSet;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** All the times that one cause occurred at one directive. */
final class Waste implements Serializable {
    private static final long serialVersionUID = 1;

    /** From this many times on, something is taken for a loop. */
    static final int REPEATS = 3;

    private static final int MOST_VARIABLES = 6;

    final Cause cause;
    final int site;
    final Set<Integer> otherSites = new TreeSet<>();
    final Finding.Example example;
    final BitSet processes = new BitSet();
    final Set<String> variables = new TreeSet<>();

    /** Events, of which each may have several variables. */
    long count;

    long bytes;
    long ns;
    boolean certain = true;
    boolean repeats;
    boolean holdsResults;

    /** How often the directive ran, in vain or not. */
    long runs;

    private long lastSeq = -1;

    Waste(Cause cause, int site, int otherSite, Finding.Example example) {
        this.cause = cause;
        this.site = site;
        otherSites.add(otherSite);
        this.example = example;
        processes.set(example.process());
    }

    void occur(long seq, @Nullable String variable, long times) {
        count += seq == lastSeq ? 0 : times;
        lastSeq = seq;
        name(variable);
    }

    private void name(@Nullable String variable) {
        if (variable != null && variables.size() < MOST_VARIABLES) {
            variables.add(variable);
        }
    }

    void add(Transfer copy, long times) {
        copy.blamed = true;
        certain &= copy.certain;
        bytes += copy.bytes * times;
        ns += copy.ns;
    }

    /** Takes in that of another process, or of another directive of the same loop. */
    Waste merge(Waste other) {
        count += other.count;
        runs += other.runs;
        repeats |= other.repeats;
        bytes += other.bytes;
        ns += other.ns;
        certain &= other.certain;
        holdsResults |= other.holdsResults;
        otherSites.add(other.site);
        otherSites.addAll(other.otherSites);
        processes.or(other.processes);
        other.variables.forEach(this::name);
        return this;
    }
}
