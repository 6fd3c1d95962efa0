package acct.formats.model;

import static acct.formats.parquet.Column.NULL;

import acct.formats.dataset.Basis;
import acct.formats.dataset.DatasetBuilder;
import acct.formats.dataset.MappingRow;
import acct.formats.dataset.Names;
import acct.formats.dataset.Table;
import acct.formats.dataset.Tables;
import acct.formats.dataset.TransferRow;
import acct.formats.dataset.WaitRow;
import acct.formats.parquet.RowPattern;
import acct.formats.parquet.TableWriter;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes one process's transfers, mappings and waits, which belong to the event that is written next. */
public abstract class DetailTables implements Closeable {
    private static final int SEQ = Tables.WAITS.column("seq");
    private static final int WAITER = Tables.WAITS.column("waiter");
    private static final int EVIDENCE = Tables.WAITS.column("evidence");
    private static final int DIRECTION = Tables.TRANSFERS.column("direction");
    private static final int ACTION = Tables.MAPPINGS.column("action");
    private static final int ACCESS = Tables.MAPPINGS.column("access");

    private static final Row[] NO_ROWS = {};

    final int process;
    long seq;
    boolean accelerated;

    private final Ranges transfers;
    private final Ranges mappings;
    private final TableWriter waits;
    private final List<Row> noted = new ArrayList<>();
    private boolean noting;

    /** A wait or a transfer, apart from its seq. */
    public record Row(boolean isWait, RowPattern pattern, long mapping, long offset, long bytes, long address) {}

    /** A table whose rows are about a range of a variable. */
    private static final class Ranges {
        final TableWriter rows;
        private final int seqColumn;
        private final int mappingColumn;
        private final int offsetColumn;
        private final int bytesColumn;
        private final int addressColumn;
        private final int variableColumn;
        private final int basisColumn;

        Ranges(DatasetBuilder dataset, Table<?> table, int process) throws IOException {
            seqColumn = table.column("seq");
            mappingColumn = table.column("mapping");
            offsetColumn = table.column("mapping_offset");
            bytesColumn = table.column("bytes");
            addressColumn = table.column("host_address");
            variableColumn = table.column("variable");
            basisColumn = table.column("basis");
            rows = dataset.open(table, process)
                    .varying(seqColumn, mappingColumn, offsetColumn, bytesColumn, addressColumn);
        }

        long id(@Nullable String variable) {
            return rows.textId(variableColumn, variable);
        }

        long id(Basis basis) {
            return text(rows, basisColumn, basis);
        }

        void add(long seq, RowPattern pattern, long mapping, long offset, long bytes, long address) throws IOException {
            rows.set(seqColumn, seq);
            rows.set(mappingColumn, mapping);
            rows.set(offsetColumn, offset);
            rows.set(bytesColumn, bytes);
            rows.set(addressColumn, address);
            rows.endRow(pattern);
        }
    }

    DetailTables(DatasetBuilder dataset, int process) throws IOException {
        this.process = process;
        transfers = new Ranges(dataset, Tables.TRANSFERS, process);
        mappings = new Ranges(dataset, Tables.MAPPINGS, process);
        waits = dataset.open(Tables.WAITS, process).varying(SEQ);
    }

    private static long text(TableWriter table, int column, @Nullable Enum<?> constant) {
        return constant == null ? NULL : table.textId(column, Names.of(constant));
    }

    public void mapping(MappingRow.Action action, Mapping mapping, long address, long bytes, Basis basis)
            throws IOException {
        addMapping(mappingPattern(action, mapping.variable, basis, null), mapping, address, bytes);
    }

    /** A copy between a host range and its own place in a mapping. */
    public void transfer(
            TransferRow.Direction direction,
            long address,
            long bytes,
            Mapping mapping,
            @Nullable String variable,
            Basis basis)
            throws IOException {
        transfer(
                direction,
                address,
                bytes,
                mapping.id,
                address - mapping.origin,
                variable != null ? variable : mapping.variable,
                basis);
    }

    /** A wait by {@code waitingQueue}, or by the host if that is NULL. */
    public void await(long awaited, long waitingQueue, WaitRow.Evidence evidence, @Nullable Site site)
            throws IOException {
        await(awaited, waitingQueue == NULL ? WaitRow.Waiter.HOST : WaitRow.Waiter.QUEUE, waitingQueue, evidence, site);
    }

    /** Lists a kernel's data, unless its site's last list still holds. */
    @SuppressWarnings("ReferenceEquality") // A repeated call brings the same list again.
    public void uses(SiteState site, List<KernelUse> uses) throws IOException {
        if (uses != site.uses) {
            boolean same = KernelUse.same(uses, site.uses);
            site.uses = uses;
            if (!same) {
                site.usesSeq = uses.isEmpty() ? NULL : seq;
                for (int i = 0; i < uses.size(); i++) {
                    KernelUse use = uses.get(i);
                    RowPattern pattern =
                            mappingPattern(MappingRow.Action.USE, use.variable(), use.basis(), use.access());
                    addMapping(pattern, use.mapping(), use.address(), use.bytes());
                }
            }
        }
    }

    public long nextSeq() {
        return seq;
    }

    public boolean isAccelerated() {
        return accelerated;
    }

    private RowPattern mappingPattern(
            MappingRow.Action action, @Nullable String variable, Basis basis, MappingRow.@Nullable Access access) {
        TableWriter rows = mappings.rows;
        long name = mappings.id(variable);
        int what = action.ordinal() << 8 | basis.ordinal();
        int how = access == null ? -1 : access.ordinal();
        RowPattern known = rows.pattern(name, what, how);
        return known != null
                ? known
                : rows.define(
                        name,
                        what,
                        how,
                        process,
                        text(rows, ACTION, action),
                        name,
                        mappings.id(basis),
                        text(rows, ACCESS, access));
    }

    private void addMapping(RowPattern pattern, Mapping mapping, long address, long bytes) throws IOException {
        long onHost = mapping.lifetime == Mapping.Lifetime.DEVICE_ONLY || !mapping.placed ? NULL : address;
        mappings.add(seq, pattern, mapping.id, address - mapping.origin, bytes, onHost);
    }

    public void transfer(
            TransferRow.Direction direction,
            long address,
            long bytes,
            long mapping,
            long offset,
            @Nullable String variable,
            Basis basis)
            throws IOException {
        TableWriter rows = transfers.rows;
        long name = transfers.id(variable);
        int what = direction.ordinal() << 8 | basis.ordinal();
        int flag = accelerated ? 0 : 1;
        RowPattern pattern = rows.pattern(name, what, flag);
        if (pattern == null) {
            pattern = rows.define(
                    name, what, flag, process, text(rows, DIRECTION, direction), name, flag, transfers.id(basis));
        }
        transfers.add(seq, pattern, mapping, offset, bytes, address);
        if (noting) {
            noted.add(new Row(false, pattern, mapping, offset, bytes, address));
        }
    }

    public void await(
            long awaited, WaitRow.Waiter waiter, long waitingQueue, WaitRow.Evidence evidence, @Nullable Site site)
            throws IOException {
        long what = (site == null ? -1L : site.id) << 16 | evidence.ordinal() << 8 | waiter.ordinal();
        RowPattern pattern = waits.pattern(what, awaited, waitingQueue);
        if (pattern == null) {
            pattern = waits.define(
                    what,
                    awaited,
                    waitingQueue,
                    process,
                    awaited,
                    text(waits, WAITER, waiter),
                    waitingQueue,
                    text(waits, EVIDENCE, evidence),
                    site == null ? NULL : site.id);
        }
        addWait(pattern);
        if (noting) {
            noted.add(new Row(true, pattern, 0, 0, 0, 0));
        }
    }

    private void addWait(RowPattern pattern) throws IOException {
        waits.set(SEQ, seq);
        waits.endRow(pattern);
    }

    public void beginNoting() {
        noting = true;
    }

    /** The waits and transfers since {@link #beginNoting}. */
    public Row[] endNoting() {
        Row[] rows = noted.isEmpty() ? NO_ROWS : noted.toArray(NO_ROWS);
        noted.clear();
        noting = false;
        return rows;
    }

    public void repeat(Row row) throws IOException {
        if (row.isWait) {
            addWait(row.pattern);
        } else {
            transfers.add(seq, row.pattern, row.mapping, row.offset, row.bytes, row.address);
        }
    }

    public long transferCount() {
        return transfers.rows.rows();
    }

    @Override
    public void close() throws IOException {
        try (transfers.rows;
                mappings.rows;
                waits) {
            // Closes all three, even if one fails.
        }
    }
}
