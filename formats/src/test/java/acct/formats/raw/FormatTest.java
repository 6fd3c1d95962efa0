package acct.formats.raw;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class FormatTest {

    /** Every ACCT_ constant of format.h, without that prefix. */
    private static Map<String, Long> constantsInC() throws IOException {
        String header = Files.readString(CompiledPrograms.ROOT.resolve("native-collector/src/format.h"));
        Map<String, Long> constants = new HashMap<>();
        for (Matcher macro =
                        Pattern.compile("#define ACCT_(\\w+) UINT64_C\\((\\w+)").matcher(header);
                macro.find(); ) {
            constants.put(macro.group(1), Long.decode(macro.group(2)));
        }
        for (Matcher body = Pattern.compile("enum \\w* ?\\{([^}]*)}").matcher(header); body.find(); ) {
            long next = 0;
            for (Matcher item = Pattern.compile("ACCT_(\\w+)(?: = (\\d+))?").matcher(body.group(1)); item.find(); ) {
                next = item.group(2) == null ? next : Long.parseLong(item.group(2));
                constants.put(item.group(1), next++);
            }
        }
        return constants;
    }

    private static void addAll(Map<String, Long> constants, String prefix, Enum<?>[] values) {
        for (int i = 0; i < values.length; i++) {
            constants.put(prefix + values[i].name(), (long) i);
        }
    }

    @Test
    void theCollectorAndTheReaderAgreeOnEveryNumber() throws IOException, IllegalAccessException {
        Map<String, Long> inJava = new HashMap<>();
        for (Field field : Format.class.getDeclaredFields()) {
            inJava.put(field.getName(), field.getLong(null));
        }
        addAll(inJava, "ENTRY_", Entry.values());
        addAll(inJava, "RUNTIME_", RawHeader.Vendor.values());
        addAll(inJava, "TOPIC_", Note.Topic.values());
        addAll(inJava, "STOP_", StopReason.values());

        assertThat(constantsInC()).containsExactlyInAnyOrderEntriesOf(inJava);
    }
}
