package acct.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A headless Chromium, driven through ChromeDriver's WebDriver protocol. */
final class Browser implements AutoCloseable {
    private static final Pattern PORT = Pattern.compile("started successfully on port (\\d+)");

    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Process driver;
    private String address;

    Browser(Workspace workspace) throws IOException {
        workspace.assumeInstalled("chromedriver");
        driver = new ProcessBuilder("chromedriver", "--port=0")
                .redirectErrorStream(true)
                .start();
        try {
            Matcher port = driver.inputReader(UTF_8)
                    .lines()
                    .map(PORT::matcher)
                    .filter(Matcher::find)
                    .findFirst()
                    .orElseThrow();
            address = "http://127.0.0.1:" + port.group(1) + "/session";
            List<String> flags = new ArrayList<>(List.of(
                    "--headless",
                    "--disable-gpu",
                    "--disable-quic",
                    "--no-first-run",
                    "--disable-background-networking",
                    "--disable-component-update",
                    "--disable-sync",
                    "--window-size=1300,1000",
                    "--user-data-dir=" + workspace.folder.resolve("profile")));
            if (System.getProperty("user.name").equals("root")) {
                flags.add("--no-sandbox");
            }
            Object wanted = Map.of(
                    "goog:chromeOptions", Map.of("args", flags), "goog:loggingPrefs", Map.of("browser", "WARNING"));
            address += "/"
                    + post("", Map.of("capabilities", Map.of("alwaysMatch", wanted)))
                            .getAsJsonObject()
                            .get("sessionId")
                            .getAsString();
        } catch (IOException | RuntimeException | AssertionError e) {
            driver.destroy();
            throw e;
        }
    }

    void open(Path page) throws IOException {
        post("/url", Map.of("url", page.toUri().toString()));
        await("document.getElementById('status').hidden");
        settle();
    }

    /** Fails if the condition does not come true within WebDriver's 30 seconds. */
    void await(String condition) throws IOException {
        String script = "const done = arguments[0]; (function poll() { (" + condition
                + ") ? done() : setTimeout(poll, 20); })();";
        post("/execute/async", Map.of("script", script, "args", List.of()));
    }

    /** Lets the page draw, and write its view into the address. */
    private void settle() throws IOException {
        String script = "requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(arguments[0], 160)));";
        post("/execute/async", Map.of("script", script, "args", List.of()));
    }

    String evaluate(String expression) throws IOException {
        return post("/execute/sync", Map.of("script", "return String(" + expression + ");", "args", List.of()))
                .getAsString();
    }

    String text(String selector) throws IOException {
        return evaluate("document.querySelector('" + selector + "').innerText").replaceAll("\\s+", " ");
    }

    /** A number from the address, such as the view's "from". */
    long view(String key) throws IOException {
        return Long.parseLong(evaluate("new URLSearchParams(location.hash.slice(1)).get('" + key + "')"));
    }

    void click(String selector) throws IOException {
        JsonObject found = post("/element", Map.of("using", "css selector", "value", selector))
                .getAsJsonObject();
        post("/element/" + found.asMap().values().iterator().next().getAsString() + "/click", Map.of());
        settle();
    }

    /** Clicks in a lane of the timeline, at a share of the view's width. */
    void clickLane(int lane, double share) throws IOException {
        Map<String, Object> move = new HashMap<>(at(lane, share));
        move.put("type", "pointerMove");
        act(
                "pointer",
                List.of(move, Map.of("type", "pointerDown", "button", 0), Map.of("type", "pointerUp", "button", 0)));
    }

    void wheel(int pixels) throws IOException {
        Map<String, Object> scroll = new HashMap<>(at(0, 0.5));
        scroll.putAll(Map.of("type", "scroll", "deltaX", 0, "deltaY", pixels));
        act("wheel", List.of(scroll));
    }

    void press(String key) throws IOException {
        act("key", List.of(Map.of("type", "keyDown", "value", key), Map.of("type", "keyUp", "value", key)));
    }

    private Map<String, Object> at(int lane, double share) throws IOException {
        String box = "document.getElementById('lanes').getBoundingClientRect()";
        return Map.of(
                "x",
                        Integer.valueOf(evaluate("Math.round(" + box + ".left + GUTTER + " + share + " * (" + box
                                + ".width - GUTTER))")),
                "y", Integer.valueOf(evaluate("Math.round(" + box + ".top + LANE * (" + lane + " + 0.5))")));
    }

    private void act(String device, List<?> actions) throws IOException {
        post("/actions", Map.of("actions", List.of(Map.of("type", device, "id", device, "actions", actions))));
        settle();
    }

    /** Script errors, and whatever the page's policy had to block, since the last call. */
    List<JsonElement> complaints() throws IOException {
        return post("/se/log", Map.of("type", "browser")).getAsJsonArray().asList();
    }

    private JsonElement post(String path, Object body) throws IOException {
        return send(HttpRequest.newBuilder(URI.create(address + path))
                .POST(HttpRequest.BodyPublishers.ofString(new Gson().toJson(body))));
    }

    private JsonElement send(HttpRequest.Builder request) throws IOException {
        try {
            HttpResponse<String> response =
                    client.send(request.timeout(Duration.ofMinutes(2)).build(), HttpResponse.BodyHandlers.ofString());
            assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
            return JsonParser.parseString(response.body()).getAsJsonObject().get("value");
        } catch (InterruptedException e) {
            throw new InterruptedIOException(e.toString());
        }
    }

    @Override
    public void close() throws IOException {
        try {
            send(HttpRequest.newBuilder(URI.create(address)).DELETE());
        } finally {
            driver.destroy();
        }
    }
}
