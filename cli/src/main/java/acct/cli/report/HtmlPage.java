package acct.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.stream.JsonWriter;
import java.io.BufferedWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.zip.GZIPOutputStream;

/**
 * Puts the page together. All that comes from the trace is in one Base64 block, so none of it is ever read as markup;
 * the page's policy allows its own script and nothing else.
 */
public final class HtmlPage {
    private static final String START = "<!doctype html>\n<!-- acct report -->\n";
    private static final List<String> SCRIPTS =
            List.of("words", "lanes", "paint", "timeline", "details", "tables", "main");

    /** Reads a resource of the command line. */
    public interface Texts {
        String get(String name) throws IOException;
    }

    private final Texts texts;

    public HtmlPage(Texts texts) {
        this.texts = texts;
    }

    /** Refuses a bad path before any work is done. */
    public static OutputFile target(Path path) throws IOException {
        return new OutputFile(path, START.getBytes(UTF_8), "report");
    }

    public void write(PageData data, OutputFile file) throws IOException {
        StringBuilder script = new StringBuilder("\"use strict\";\n");
        for (String name : SCRIPTS) {
            script.append(texts.get("report/" + name + ".js"));
        }
        // A browser hashes the script after it has made its line ends plain.
        String code = script.toString().replace("\r\n", "\n");
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (JsonWriter json =
                new JsonWriter(new BufferedWriter(new OutputStreamWriter(new GZIPOutputStream(packed), UTF_8)))) {
            data.write(json, texts);
        }
        String page = texts.get("report/page.html")
                .replace("@HASH@", Base64.getEncoder().encodeToString(sha256(code)))
                .replace("@STYLE@", texts.get("report/page.css"))
                .replace("@SCRIPT@", code)
                .replace("@DATA@", Base64.getEncoder().encodeToString(packed.toByteArray()));
        file.write(out -> out.write(page.getBytes(UTF_8)));
    }

    private static byte[] sha256(String text) {
        try {
            return MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JVM has SHA-256", e);
        }
    }
}
