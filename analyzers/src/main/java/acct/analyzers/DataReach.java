package acct.analyzers;

import acct.formats.dataset.DirectiveRow;
import acct.formats.dataset.SiteRow;
import acct.formats.dataset.Tables;
import java.io.IOException;
import java.util.BitSet;
import java.util.regex.Pattern;

/** Whether a program's device data can be reached in ways that its kernels' clauses do not list. */
public final class DataReach {
    /** A member or a row of pointers in a clause, or a clause that hands the device a pointer. */
    private static final Pattern INDIRECT =
            Pattern.compile("(?i)[a-z_0-9\\])]\\s*(\\.|->|%)\\s*[a-z_]|]\\s*\\[|\\b(attach|declare|deviceptr)\\b");

    /** Clauses whose arguments are no data, and sections, whose bounds may be any expression. */
    private static final Pattern EXPRESSIONS =
            Pattern.compile("(?i)\\b(async|wait|if|num_\\w+|vector_length)\\s*\\([^()]*\\)|(?<=\\[)[^\\[\\]]*(?=])");

    private boolean indirect;
    private final BitSet lendingSites = new BitSet();

    public DataReach(Run run) throws IOException {
        indirect = run.processes().stream().anyMatch(process -> process.events() > 0 && !process.showsKernelData());
        for (DirectiveRow directive : run.dataset().all(Tables.DIRECTIVES)) {
            indirect |= INDIRECT.matcher(EXPRESSIONS.matcher(directive.text()).replaceAll(""))
                    .find();
        }
        for (SiteRow site : run.sites()) {
            if (site.lendsAddress()) {
                lendingSites.set(site.site());
            }
            indirect |= site.isRoutine() ? site.attaches() : run.directive(run.place(site.site(), "", "")) == null;
        }
        indirect |= lendsAddresses();
    }

    /** Whether a kernel may follow pointers to more data, or the source that would tell is missing. */
    public boolean isIndirect() {
        return indirect;
    }

    /** Whether the program takes device addresses or streams, as it does for libraries. */
    public boolean lendsAddresses() {
        return !lendingSites.isEmpty();
    }

    public BitSet lendingSites() {
        return lendingSites;
    }
}
