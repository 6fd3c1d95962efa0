package acct.formats.symbols;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Picks the build id and the compiled source files out of readelf's output. */
final class UnitReader implements Consumer<String> {
    private static final String BUILD_ID = "Build ID: ";

    private final List<DebugInfo.Unit> units = new ArrayList<>();
    private String buildId = "";
    private String name = "";
    private String directory = "";
    private String producer = "";

    @Override
    public void accept(String line) {
        if (line.contains("DW_AT_name")) {
            name = value(line);
        } else if (line.contains("DW_AT_comp_dir")) {
            directory = value(line);
        } else if (line.contains("DW_AT_producer")) {
            producer = value(line);
        } else if (line.contains("Compilation Unit @")) {
            endUnit();
        } else if (line.contains(BUILD_ID)) {
            buildId = line.substring(line.indexOf(BUILD_ID) + BUILD_ID.length()).trim();
        }
    }

    String buildId() {
        return buildId;
    }

    List<DebugInfo.Unit> units() {
        endUnit();
        return units;
    }

    private void endUnit() {
        // Link-time optimization adds units named "<artificial>".
        if (!name.isEmpty() && !name.startsWith("<")) {
            String file = name.startsWith("/") || directory.isEmpty() ? name : directory + "/" + name;
            units.add(new DebugInfo.Unit(file, directory, producer));
        }
        name = "";
        directory = "";
        producer = "";
    }

    /** The text after the attribute's name and after a remark such as "(indirect string, offset: 0x31): ". */
    private static String value(String line) {
        String value = line.substring(line.indexOf(':') + 1).stripLeading();
        int remark = value.startsWith("(") ? value.indexOf("): ") : -1;
        return remark < 0 ? value : value.substring(remark + 3);
    }
}
