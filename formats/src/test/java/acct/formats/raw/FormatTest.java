package acct.formats.raw;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FormatTest {
    private static final String ENUM = "enum \\w* ?\\{([^}]*)}";

    /** Every ACCT_ constant of format.h, without that prefix. */
    private static Map<String, Long> constantsInC() throws IOException {
        String header = Files.readString(CompiledPrograms.ROOT.resolve("native-collector/src/core/format.h"));
        Map<String, Long> constants = new HashMap<>();
        for (Matcher macro =
                        Pattern.compile("#define ACCT_(\\w+) UINT64_C\\((\\w+)").matcher(header);
                macro.find(); ) {
            constants.put(macro.group(1), Long.decode(macro.group(2)));
        }
        Pattern.compile(ENUM).matcher(header).results().forEach(found -> constants.putAll(items(found.group(1))));
        return constants;
    }

    private static Map<String, Long> items(String body) {
        Map<String, Long> items = new HashMap<>();
        long next = 0;
        for (Matcher item = Pattern.compile("(?:ACCT_)?(\\w+)(?: = (\\d+))?").matcher(body); item.find(); ) {
            next = item.group(2) == null ? next : Long.parseLong(item.group(2));
            items.put(item.group(1), next++);
        }
        return items;
    }

    private static List<Path> files(String folder, String pattern) throws IOException {
        try (Stream<Path> files = Files.walk(CompiledPrograms.ROOT.resolve(folder))) {
            return files.filter(file -> file.getFileName().toString().matches(pattern))
                    .toList();
        }
    }

    /** The ordinals of an enum such as Pass.Kind, or the integer constants of a class. */
    private static Map<String, Long> numbersIn(String name) throws IOException, ReflectiveOperationException {
        String outer = name.replaceFirst("\\..*", "");
        List<Path> sources = files("formats/src/main/java", outer + "\\.java");
        assertThat(sources).as(name).hasSize(1);
        String folder = sources.get(0).getParent().toString().replaceFirst(".*/main/java/", "");
        Map<String, Long> numbers = new HashMap<>();
        for (Field field : Class.forName(folder.replace('/', '.') + "." + name.replace('.', '$'))
                .getDeclaredFields()) {
            field.setAccessible(true);
            if (field.isEnumConstant()) {
                @SuppressWarnings("EnumOrdinal") // The order is what is stored.
                long ordinal = ((Enum<?>) field.get(null)).ordinal();
                numbers.put(field.getName(), ordinal);
            } else if (Modifier.isStatic(field.getModifiers()) && field.getType() == int.class) {
                numbers.put(field.getName(), field.getLong(null));
            }
        }
        return numbers;
    }

    /** An enum after a comment that ends in "Stored as X." has X's names, apart from a prefix, and X's numbers. */
    @Test
    void theyAgreeOnTheNumbersInNotesToo() throws IOException, ReflectiveOperationException {
        int compared = 0;
        for (Path file : files("native-collector", ".*\\.[ch]")) {
            String text = Files.readString(file);
            assertThat(text).as("%s names the Java side", file).doesNotContainIgnoringCase("stored in raw files");
            for (Matcher stored =
                            Pattern.compile("Stored as (.*)\\. \\*/\n" + ENUM).matcher(text);
                    stored.find();
                    compared++) {
                Map<String, Long> inJava = new HashMap<>();
                for (String name : stored.group(1).split(" and ", -1)) {
                    inJava.putAll(numbersIn(name));
                }
                items(stored.group(2))
                        .forEach((name, number) -> assertThat(inJava.entrySet())
                                .as("%s = %d in %s", name, number, file)
                                .anyMatch(java -> ("_" + name).endsWith("_" + java.getKey())
                                        && java.getValue().equals(number)));
            }
        }
        assertThat(compared).isGreaterThanOrEqualTo(13);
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
