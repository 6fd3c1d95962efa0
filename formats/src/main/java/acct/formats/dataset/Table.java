package acct.formats.dataset;

import static acct.formats.parquet.Column.NULL;

import acct.formats.InputException;
import acct.formats.parquet.Column;
import acct.formats.parquet.TableWriter;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table of the dataset. Its columns are the components of a record, in snake case. */
public final class Table<R extends Record> {
    /** Every file ends with this column, a row's place in it. From it the order can be restored after any other tool. */
    public static final String ROW_INDEX = "row_index";

    private final String name;
    private final String description;
    private final Class<R> rowType;
    private final RecordComponent[] components;
    private final List<Column> columns = new ArrayList<>();

    Table(String name, Class<R> rowType, String description) {
        this.name = name;
        this.description = description;
        this.rowType = rowType;
        this.components = rowType.getRecordComponents();
        for (RecordComponent component : components) {
            columns.add(new Column(snakeCase(component.getName()), columnType(component.getType())));
        }
    }

    public String name() {
        return name;
    }

    /** What one row is. */
    public String description() {
        return description;
    }

    public List<Column> columns() {
        return Collections.unmodifiableList(columns);
    }

    public String describe(int column) {
        return components[column].getAnnotation(Doc.class).value();
    }

    public int column(String columnName) {
        for (int i = 0; i < columns.size(); i++) {
            if (columns.get(i).name().equals(columnName)) {
                return i;
            }
        }
        throw new IllegalArgumentException(name + " has no column " + columnName);
    }

    TableWriter open(Path file) {
        List<Column> stored = new ArrayList<>(columns);
        stored.add(new Column(ROW_INDEX, Column.Type.INTEGER));
        return new TableWriter(file, stored).counting(columns.size());
    }

    /** Writes a small table. Large ones are filled cell by cell through a {@link TableWriter}. */
    Inventory write(Path file, Collection<R> rows) throws IOException {
        Inventory inventory = Inventory.empty(this, false);
        int processColumn = inventory.columns().indexOf(Inventory.PROCESS);
        try (TableWriter writer = open(file)) {
            for (R row : rows) {
                for (int i = 0; i < components.length; i++) {
                    writer.set(i, encode(writer, i, components[i].getAccessor().invoke(row)));
                }
                writer.endRow();
                inventory.add(
                        processColumn >= 0
                                        && components[processColumn]
                                                        .getAccessor()
                                                        .invoke(row)
                                                instanceof Number process
                                ? process.longValue()
                                : NULL,
                        1);
            }
            return inventory;
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("cannot read a row of " + name, e);
        }
    }

    /** Reads a small table. Large ones are streamed through a {@link Rows}. */
    List<R> read(Path file) throws IOException {
        Class<?>[] types = new Class<?>[components.length];
        for (int i = 0; i < types.length; i++) {
            types[i] = components[i].getType();
        }
        List<R> result = new ArrayList<>();
        try (Rows rows = new Rows(file, columns)) {
            Constructor<R> constructor = rowType.getConstructor(types);
            Object[] cells = new Object[types.length];
            for (int i = 0; i < cells.length && rows.count() > 0; i++) {
                // A column that a later release adds is always nullable.
                if (rows.lacks(i) && !components[i].getAnnotatedType().isAnnotationPresent(Nullable.class)) {
                    throw new InputException(
                            file + " lacks the column " + columns.get(i).name() + "; convert the recording again");
                }
            }
            while (rows.next()) {
                for (int i = 0; i < cells.length; i++) {
                    cells[i] = decode(rows, i, types[i]);
                }
                result.add(constructor.newInstance(cells));
            }
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("cannot make a row of " + name, e);
        }
        return result;
    }

    private static long encode(TableWriter writer, int column, @Nullable Object value) {
        if (value == null) {
            return NULL;
        } else if (value instanceof Double real) {
            return real == 0 ? 0 : Double.doubleToLongBits(real);
        } else if (value instanceof Number number) {
            return number.longValue();
        } else if (value instanceof Boolean flag) {
            return flag ? 1 : 0;
        }
        return writer.textId(column, value instanceof Enum<?> constant ? Names.of(constant) : (String) value);
    }

    private static @Nullable Object decode(Rows rows, int column, Class<?> type) throws InputException {
        long value = rows.get(column);
        if (value == NULL) {
            if (type.isPrimitive()) {
                throw rows.unexpected(column);
            }
            return null;
        } else if (type.isEnum()) {
            return rows.constant(column, type);
        } else if (type == int.class || type == Integer.class) {
            return (int) value;
        }
        return switch (columnType(type)) {
            case INTEGER -> value;
            case BOOLEAN -> value != 0;
            case REAL -> Double.longBitsToDouble(value);
            case TEXT -> rows.text(column);
        };
    }

    private static Column.Type columnType(Class<?> type) {
        if (type == String.class || type.isEnum()) {
            return Column.Type.TEXT;
        } else if (type == boolean.class || type == Boolean.class) {
            return Column.Type.BOOLEAN;
        }
        return type == double.class || type == Double.class ? Column.Type.REAL : Column.Type.INTEGER;
    }

    private static String snakeCase(String camelCase) {
        StringBuilder snake = new StringBuilder();
        for (int i = 0; i < camelCase.length(); i++) {
            char letter = camelCase.charAt(i);
            snake.append(Character.isUpperCase(letter) ? "_" : "").append(Character.toLowerCase(letter));
        }
        return snake.toString();
    }
}
