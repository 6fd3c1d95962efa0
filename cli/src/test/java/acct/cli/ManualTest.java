package acct.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import acct.analyzers.Check;
import acct.cli.render.Resources;
import acct.formats.dataset.Names;
import acct.formats.dataset.Table;
import acct.formats.dataset.Tables;
import acct.formats.parquet.Column;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The manual agrees with the declarations that it describes. */
class ManualTest {
    private static final Path DOCS = Path.of("../docs");

    @ParameterizedTest
    @EnumSource(Check.class)
    void everyCheckHasAPageThatFitsATerminal(Check check) throws IOException {
        String page = Resources.text("checks/" + check.id() + ".md");

        assertThat(page).startsWith("# " + check.id() + "\n");
        assertThat(page.lines()).allMatch(line -> line.length() <= 80);
    }

    @Test
    void theTableReferenceIsCurrent() throws IOException {
        StringBuilder page = new StringBuilder(
                "# Tables\n\nThe tables of [a dataset](dataset.md). Every column can hold NULL, which means unknown.\n");
        for (Table<?> table : Tables.ALL) {
            page.append("\n## " + table.name() + "\n\nA row is " + table.description()
                    + ".\n\n| column | type | meaning |\n|---|---|---|\n");
            for (int i = 0; i < table.columns().size(); i++) {
                Column column = table.columns().get(i);
                page.append(
                        "| `" + column.name() + "` | " + Names.of(column.type()) + " | " + table.describe(i) + " |\n");
            }
        }
        if (Boolean.getBoolean("acct.updateDocs")) {
            Files.writeString(DOCS.resolve("tables.md"), page);
        }

        assertThat(DOCS.resolve("tables.md"))
                .as("run the tests with -Dacct.updateDocs=true")
                .usingCharset(UTF_8)
                .hasContent(page.toString());
    }

    @Test
    void everyLinkLeadsToAFileAndHeading() throws IOException {
        try (Stream<Path> manual = Files.walk(DOCS)) {
            Stream<Path> pages = Stream.concat(manual, Stream.of(Path.of("../README.md")));
            for (Path page : pages.filter(Files::isRegularFile)
                    .filter(file -> file.toString().endsWith(".md"))
                    .toList()) {
                Matcher link =
                        Pattern.compile("]\\((?!http)([^)#]*)(?:#([^)]+))?").matcher(Files.readString(page));
                while (link.find()) {
                    Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
                    assertThat(target).as("in %s", page).exists();
                    if (link.group(2) != null) {
                        assertThat(anchors(target))
                                .as("from %s to %s", page, target)
                                .contains(link.group(2));
                    }
                }
            }
        }
    }

    private static Stream<String> anchors(Path page) throws IOException {
        return Files.readAllLines(page).stream()
                .filter(line -> line.startsWith("#"))
                .map(line -> line.replaceAll("[^\\w -]", "")
                        .strip()
                        .replace(' ', '-')
                        .toLowerCase(Locale.ROOT));
    }
}
