package acct.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import acct.formats.parquet.Column;
import acct.formats.parquet.TableReader;
import com.github.luben.zstd.Zstd;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;

/**
 * Wraps mutated pages in a sound Parquet file, so that they get past zstd and the checksums. The input is a byte for
 * the type and the encoding, two for the rows, one each for the dictionary's entries and bytes, the dictionary, and the
 * data page.
 */
final class FuzzPage {
    private static final int HEAD_BYTES = 5;
    private static final byte[] MAGIC = "PAR1".getBytes(UTF_8);
    private static final List<Column.Type> TYPES =
            List.of(Column.Type.INTEGER, Column.Type.TEXT, Column.Type.BOOLEAN, Column.Type.REAL);
    private static final List<Type> STORED_TYPES = List.of(Type.INT64, Type.BYTE_ARRAY, Type.BOOLEAN, Type.DOUBLE);
    private static final List<Encoding> ENCODINGS =
            List.of(Encoding.RLE_DICTIONARY, Encoding.DELTA_BINARY_PACKED, Encoding.PLAIN, Encoding.RLE);

    private FuzzPage() {}

    static String read(FuzzFolder folder, byte[] input) throws IOException {
        if (input.length < HEAD_BYTES || input.length < HEAD_BYTES + (input[4] & 0xff)) {
            return "too short";
        }
        Column.Type type = TYPES.get(input[0] & 3);
        Object last = null;
        try (TableReader reader =
                TableReader.open(folder.write("page.parquet", file(input)), List.of(new Column("c", type)))) {
            for (int rows = reader.nextBatch(); rows > 0; rows = reader.nextBatch()) {
                for (int row = 0; row < rows; row++) {
                    long value = reader.values(0)[row];
                    last = type == Column.Type.TEXT ? reader.text(0, value) : value;
                }
            }
        }
        return "ends in " + last;
    }

    private static byte[] file(byte[] input) throws IOException {
        int rows = (input[1] & 0xff) << 8 | (input[2] & 0xff);
        int dataStart = HEAD_BYTES + (input[4] & 0xff);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(MAGIC);
        if (dataStart > HEAD_BYTES) {
            PageHeader dictionary = new PageHeader(PageType.DICTIONARY_PAGE, 0, 0)
                    .setDictionary_page_header(new DictionaryPageHeader(input[3], Encoding.PLAIN));
            writePage(dictionary, Arrays.copyOfRange(input, HEAD_BYTES, dataStart), out);
        }
        PageHeader data = new PageHeader(PageType.DATA_PAGE, 0, 0)
                .setData_page_header(
                        new DataPageHeader(rows, ENCODINGS.get(input[0] >> 2 & 3), Encoding.RLE, Encoding.RLE));
        writePage(data, Arrays.copyOfRange(input, dataStart, input.length), out);
        int footerStart = out.size();
        Util.writeFileMetaData(footer(STORED_TYPES.get(input[0] & 3), rows, footerStart - MAGIC.length), out);
        out.write(ByteBuffer.allocate(Integer.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(out.size() - footerStart)
                .array());
        out.write(MAGIC);
        return out.toByteArray();
    }

    private static void writePage(PageHeader header, byte[] plain, OutputStream out) throws IOException {
        byte[] packed = Zstd.compress(plain, 1);
        CRC32 checksum = new CRC32();
        checksum.update(packed);
        header.setUncompressed_page_size(plain.length).setCompressed_page_size(packed.length);
        Util.writePageHeader(header.setCrc((int) checksum.getValue()), out);
        out.write(packed);
    }

    private static FileMetaData footer(Type type, int rows, int bytes) {
        SchemaElement field = new SchemaElement("c")
                .setType(type)
                .setRepetition_type(FieldRepetitionType.OPTIONAL)
                .setConverted_type(type == Type.BYTE_ARRAY ? ConvertedType.UTF8 : null);
        ColumnMetaData chunk = new ColumnMetaData(
                type, ENCODINGS, List.of("c"), CompressionCodec.ZSTD, rows, bytes, bytes, MAGIC.length);
        RowGroup group = new RowGroup(List.of(new ColumnChunk(0).setMeta_data(chunk)), bytes, rows);
        return new FileMetaData(1, List.of(new SchemaElement("acct").setNum_children(1), field), rows, List.of(group));
    }
}
