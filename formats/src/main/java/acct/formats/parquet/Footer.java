package acct.formats.parquet;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;

/** A file's table of contents. It has no checksum, so whatever it states twice is compared. */
final class Footer {
    /** "PAR1" as a little-endian int. */
    private static final int MAGIC = 0x31524150;

    /** The name of the schema in acct's files. Other tools give their own, and may have dropped rows or columns. */
    static final String SCHEMA = "acct";

    static final String FOREIGN = "acct did not write it";

    private static final int HEAD_BYTES = 4;
    private static final int TAIL_BYTES = 8;
    private static final int MAX_BYTES = 64 << 20;
    private static final String INCONSISTENT = "its footer contradicts itself";

    /** Where one column of one row group lies. */
    record Chunk(long start, long length, long rows) {}

    private final FileMetaData metadata;
    private final List<SchemaElement> fields;

    Footer(FileChannel channel) throws IOException {
        long size = channel.size();
        Malformed.unless(size >= HEAD_BYTES + TAIL_BYTES, "it is too short for a Parquet file");
        Malformed.unless(intAt(channel, 0) == MAGIC, "it is not a Parquet file");
        Malformed.unless(intAt(channel, size - Integer.BYTES) == MAGIC, "it is cut short");
        int length = intAt(channel, size - TAIL_BYTES);
        long start = size - TAIL_BYTES - length;
        Malformed.unless(length > 0 && length <= MAX_BYTES && start >= HEAD_BYTES, "its footer has an impossible size");
        byte[] bytes = new byte[length];
        PageReader.read(channel, ByteBuffer.wrap(bytes), start);
        try {
            metadata = Util.readFileMetaData(new ByteArrayInputStream(bytes), length);
        } catch (IOException e) {
            throw new Malformed("its footer is unreadable", e);
        }
        Malformed.unless(SCHEMA.equals(metadata.schema.get(0).name), FOREIGN);
        fields = metadata.schema.subList(1, metadata.schema.size());
        Malformed.unless(metadata.schema.get(0).num_children == fields.size(), "it has nested columns");
        checkRowGroups(start);
    }

    private static int intAt(FileChannel channel, long position) throws IOException {
        return PageReader.read(channel, ByteBuffer.allocate(Integer.BYTES), position)
                .getInt();
    }

    private void checkRowGroups(long dataEnd) {
        long rows = 0;
        long position = HEAD_BYTES;
        for (RowGroup group : metadata.row_groups) {
            Malformed.unless(group.num_rows >= 0 && group.columns.size() == fields.size(), INCONSISTENT);
            rows = Math.addExact(rows, group.num_rows);
            for (int field = 0; field < fields.size(); field++) {
                ColumnMetaData chunk = group.columns.get(field).meta_data;
                Malformed.unless(
                        chunk != null
                                && chunk.type == fields.get(field).type
                                && chunk.path_in_schema.equals(List.of(fields.get(field).name))
                                && chunk.num_values == group.num_rows,
                        INCONSISTENT);
                if (group.num_rows > 0) {
                    long start = start(chunk);
                    long length = chunk.total_compressed_size;
                    Malformed.unless(start >= position && length > 0 && length <= dataEnd - start, INCONSISTENT);
                    position = start + length;
                }
            }
        }
        Malformed.unless(rows == metadata.num_rows, INCONSISTENT);
    }

    private static long start(ColumnMetaData chunk) {
        return chunk.dictionary_page_offset > 0 ? chunk.dictionary_page_offset : chunk.data_page_offset;
    }

    long rows() {
        return metadata.num_rows;
    }

    /** The column's chunks in order; none if the file lacks the column. */
    List<Chunk> chunks(Column column) {
        List<Chunk> chunks = new ArrayList<>();
        int field = 0;
        while (field < fields.size() && !fields.get(field).name.equals(column.name())) {
            field++;
        }
        if (field == fields.size()) {
            return chunks;
        }
        if (!hasType(fields.get(field), column.type())) {
            throw new Malformed("column " + column.name() + " is not a nullable " + column.type());
        }
        for (RowGroup group : metadata.row_groups) {
            ColumnMetaData chunk = group.columns.get(field).meta_data;
            Malformed.unless(chunk.codec == CompressionCodec.ZSTD, FOREIGN);
            if (group.num_rows > 0) {
                chunks.add(new Chunk(start(chunk), chunk.total_compressed_size, group.num_rows));
            }
        }
        return chunks;
    }

    private static boolean hasType(SchemaElement field, Column.Type type) {
        // An annotation such as DECIMAL or TIMESTAMP changes what the stored numbers mean.
        boolean bare = field.converted_type == null && field.logicalType == null;
        return field.repetition_type == FieldRepetitionType.OPTIONAL
                && switch (type) {
                    case INTEGER -> field.type == Type.INT64 && (bare || field.converted_type == ConvertedType.INT_64);
                    case TEXT -> field.type == Type.BYTE_ARRAY && field.converted_type == ConvertedType.UTF8;
                    case BOOLEAN -> field.type == Type.BOOLEAN && bare;
                    case REAL -> field.type == Type.DOUBLE && bare;
                };
    }
}
