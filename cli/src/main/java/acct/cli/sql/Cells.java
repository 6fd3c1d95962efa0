package acct.cli.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.DateDayVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.IntervalMonthDayNanoVector;
import org.apache.arrow.vector.TimeMicroVector;
import org.apache.arrow.vector.TimeStampMicroTZVector;
import org.apache.arrow.vector.UInt8Vector;
import org.apache.arrow.vector.ValueVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.complex.BaseListVector;
import org.apache.arrow.vector.complex.StructVector;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.jspecify.annotations.Nullable;

/** Turns Arrow's values into null, booleans, numbers, strings, and lists and maps of these. */
final class Cells {
    private Cells() {}

    static @Nullable Object of(ValueVector vector, int row, DictionaryProvider dictionaries) {
        if (vector.isNull(row)) {
            return null;
        } else if (vector instanceof BigIntVector longs) {
            return longs.get(row);
        } else if (vector instanceof VarCharVector texts) {
            return new String(texts.get(row), UTF_8);
        } else if (vector instanceof UInt8Vector unsigned) {
            return unsigned.getObjectNoOverflow(row);
        } else if (vector instanceof BaseIntVector integers) {
            DictionaryEncoding encoding = vector.getField().getDictionary();
            long value = integers.getValueAsLong(row);
            return encoding == null
                    ? Long.valueOf(value)
                    : of(dictionaries.lookup(encoding.getId()).getVector(), (int) value, dictionaries);
        } else if (vector instanceof BaseListVector list) {
            FieldVector elements = list.getChildrenFromFields().get(0);
            List<@Nullable Object> items = new ArrayList<>();
            for (int i = list.getElementStartIndex(row); i < list.getElementEndIndex(row); i++) {
                items.add(of(elements, i, dictionaries));
            }
            return items;
        } else if (vector instanceof StructVector struct) {
            Map<String, @Nullable Object> members = new LinkedHashMap<>();
            for (FieldVector member : struct.getChildrenFromFields()) {
                members.put(member.getName(), of(member, row, dictionaries));
            }
            return members;
        }
        return other(vector, row);
    }

    /** Arrow gives some times as bare numbers. */
    private static @Nullable Object other(ValueVector vector, int row) {
        if (vector instanceof DateDayVector days) {
            return LocalDate.ofEpochDay(days.get(row)).toString();
        } else if (vector instanceof TimeMicroVector times) {
            return LocalTime.MIDNIGHT.plus(times.get(row), ChronoUnit.MICROS).toString();
        } else if (vector instanceof TimeStampMicroTZVector instants) {
            return Instant.EPOCH.plus(instants.get(row), ChronoUnit.MICROS).toString();
        } else if (vector instanceof IntervalMonthDayNanoVector intervals) {
            return intervals.getObject(row).toISO8601IntervalString();
        }
        Object value = vector.getObject(row);
        if (value instanceof byte[] bytes) {
            return HexFormat.of().formatHex(bytes);
        }
        return value == null || value instanceof Number || value instanceof Boolean ? value : value.toString();
    }

    /** A cell in full, with lists and maps as JSON. */
    static String text(Object cell) {
        if (cell instanceof BigDecimal decimal) {
            return decimal.toPlainString();
        }
        return cell instanceof List<?> || cell instanceof Map<?, ?> ? JsonOutput.GSON.toJson(cell) : cell.toString();
    }
}
