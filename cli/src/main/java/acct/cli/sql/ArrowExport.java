package acct.cli.sql;

import acct.formats.InputException;
import acct.formats.dataset.Dataset;
import acct.formats.dataset.DatasetBuilder;
import acct.formats.dataset.Table;
import acct.formats.dataset.Tables;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Map;

/** Copies a dataset into a folder of Arrow IPC files, one for each table. */
public final class ArrowExport {
    private ArrowExport() {}

    /** No file takes its name until all are whole, so a failure leaves an earlier export as it was. */
    public static void write(Dataset dataset, Path folder) throws IOException {
        ArrowMemory.startEarly();
        for (Table<?> table : Tables.ALL) {
            Path file = file(folder, table);
            if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)
                    && !(Files.isRegularFile(file) && ArrowOutput.isOwn(file))) {
                throw new InputException(
                        file + " exists and is no export of acct's; remove it, or name another folder with -o");
            }
        }
        Files.createDirectories(folder);
        Path scratch = Files.createTempDirectory(folder, ".export-");
        try (Database database = new Database()) {
            for (Map.Entry<Table<?>, String> select :
                    Catalog.selects(database, dataset).entrySet()) {
                try (FileChannel out = FileChannel.open(
                        file(scratch, select.getKey()), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
                    database.query(select.getValue(), result -> ArrowOutput.file(result, out));
                }
            }
            for (Table<?> table : Tables.ALL) {
                Files.move(file(scratch, table), file(folder, table), StandardCopyOption.ATOMIC_MOVE);
            }
        } finally {
            DatasetBuilder.deleteTree(scratch);
        }
    }

    private static Path file(Path folder, Table<?> table) {
        return folder.resolve(table.name() + ".arrow");
    }
}
