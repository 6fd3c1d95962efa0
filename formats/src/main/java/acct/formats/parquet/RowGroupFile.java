package acct.formats.parquet;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.ColumnOrder;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;

/** Hands encoded pages to parquet-java, which adds page headers, checksums, page indexes and the footer. */
final class RowGroupFile implements Closeable {
    private final List<Column> columns;
    private final List<ColumnDescriptor> descriptors;
    private final ParquetFileWriter out;

    RowGroupFile(Path file, List<Column> columns) throws IOException {
        this.columns = columns;
        List<Type> fields = new ArrayList<>();
        for (Column column : columns) {
            fields.add(field(column));
        }
        MessageType schema = new MessageType(Footer.SCHEMA, fields);
        descriptors = schema.getColumns();
        ParquetProperties properties =
                ParquetProperties.builder().withPageWriteChecksumEnabled(true).build();
        out = new ParquetFileWriter(
                new LocalOutputFile(file), schema, ParquetFileWriter.Mode.OVERWRITE, 0, 0, null, properties);
        out.start();
    }

    private static Type field(Column column) {
        var field = switch (column.type()) {
            case INTEGER -> Types.optional(PrimitiveTypeName.INT64);
            case TEXT -> Types.optional(PrimitiveTypeName.BINARY).as(LogicalTypeAnnotation.stringType());
            case BOOLEAN -> Types.optional(PrimitiveTypeName.BOOLEAN);
            case REAL -> Types.optional(PrimitiveTypeName.DOUBLE);
        };
        // For doubles the library defaults to a newer order, whose statistics pyarrow ignores.
        return field.columnOrder(ColumnOrder.typeDefined()).named(column.name());
    }

    void write(ChunkEncoder[] chunks, int rows) throws IOException {
        out.startBlock(rows);
        for (int column = 0; column < chunks.length; column++) {
            ChunkEncoder chunk = chunks[column];
            if (chunk.dictionaryBytes() > Limits.DICTIONARY_BYTES) {
                throw new IOException("column " + columns.get(column).name() + " has more than "
                        + (Limits.DICTIONARY_BYTES >> 20) + " MiB of text in one row group");
            }
            out.startColumn(descriptors.get(column), rows, CompressionCodecName.ZSTD);
            ChunkEncoder.Encoded entries = chunk.dictionaryPage();
            if (entries != null) {
                out.writeDictionaryPage(new DictionaryPage(
                        entries.compressed(), entries.plainSize(), entries.count(), entries.encoding()));
            }
            for (ChunkEncoder.DataPage data : chunk.pages()) {
                ChunkEncoder.Encoded page = data.page();
                out.writeDataPage(
                        page.count(),
                        page.plainSize(),
                        page.compressed(),
                        statistics(column, chunk, data),
                        page.count(),
                        Encoding.RLE,
                        Encoding.RLE,
                        page.encoding());
            }
            out.endColumn();
        }
        out.endBlock();
    }

    private Statistics<?> statistics(int column, ChunkEncoder chunk, ChunkEncoder.DataPage page) {
        PrimitiveType type = descriptors.get(column).getPrimitiveType();
        if (columns.get(column).type() == Column.Type.REAL
                && Double.isNaN(Double.longBitsToDouble(page.bounds().max()))) {
            // Readers disagree on where NaN sorts. A page without statistics leaves its chunk without any.
            return Statistics.getBuilderForReading(type).build();
        }
        Statistics<?> statistics = Statistics.createStats(type);
        statistics.incrementNumNulls(page.nulls());
        if (!page.bounds().isEmpty()) {
            for (long bound : new long[] {page.bounds().min(), page.bounds().max()}) {
                switch (columns.get(column).type()) {
                    case INTEGER -> statistics.updateStats(bound);
                    case TEXT -> statistics.updateStats(Binary.fromConstantByteArray(chunk.utf8(bound)));
                    case BOOLEAN -> statistics.updateStats(bound != 0);
                    case REAL -> statistics.updateStats(Double.longBitsToDouble(bound));
                }
            }
        }
        return statistics;
    }

    void writeFooter() throws IOException {
        out.end(Map.of());
    }

    @Override
    public void close() throws IOException {
        out.close();
    }
}
