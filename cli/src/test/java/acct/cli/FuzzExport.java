package acct.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;

/** SQLite parses an export's bytes, so its values are mutated instead: a line is a table's name and a row, with commas. */
final class FuzzExport {
    private FuzzExport() {}

    static Path write(FuzzFolder folder, String rows) throws IOException, SQLException {
        Path file = folder.write("report.sqlite", new byte[0]);
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
                Statement statement = connection.createStatement()) {
            connection.setAutoCommit(false);
            statement.executeUpdate(Files.readString(folder.testdata.resolve("imports/nsys_schema.sql")));
            Map<String, Integer> widths = new HashMap<>();
            try (ResultSet tables = statement.executeQuery("SELECT name, ncol FROM pragma_table_list")) {
                while (tables.next()) {
                    widths.put(tables.getString(1), tables.getInt(2));
                }
            }
            for (String row : rows.lines().toList()) {
                String[] values = row.split(",", -1);
                String table = widths.containsKey(values[0]) ? values[0] : "CUPTI_ACTIVITY_KIND_" + values[0];
                if (widths.containsKey(table) && !table.startsWith("sqlite_")) {
                    insert(connection, table, widths.get(table), values);
                }
            }
            connection.commit();
        }
        return file;
    }

    private static void insert(Connection connection, String table, int width, String[] values) throws SQLException {
        if (table.equals("StringIds") && !(values.length > 1 && values[1].matches("\\d{1,9}"))) {
            return;
        }
        String sql = "INSERT OR IGNORE INTO " + table + " VALUES (?" + ",?".repeat(width - 1) + ")";
        try (PreparedStatement insert = connection.prepareStatement(sql)) {
            for (int column = 1; column <= width; column++) {
                insert.setString(column, column < values.length && !values[column].isEmpty() ? values[column] : null);
            }
            insert.executeUpdate();
        }
    }
}
