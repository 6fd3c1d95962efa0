package acct.analyzers.counters;

import java.io.Serializable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What `--expect` says.
 *
 * @param region null if the user left it to be inferred
 */
public record Expectation(String counter, @Nullable String region, double count) implements Serializable {

    /** Reads COUNTER=N or COUNTER@REGION=N. A counter's name may hold an equals sign too. */
    public static Expectation parse(String text) {
        Matcher parts = Pattern.compile(
                        "([^@]+?)(?:@(.+))?=(\\d{1,3}(?:[,_]\\d{3})+|\\d+(?:\\.\\d+)?(?:[eE]\\+?\\d{1,2})?)")
                .matcher(text.strip());
        if (!parts.matches()) {
            throw new IllegalArgumentException("write it as COUNTER=N or COUNTER@REGION=N, such as PAPI_FP_INS=4e7");
        }
        return new Expectation(
                parts.group(1),
                parts.group(2),
                Double.parseDouble(parts.group(3).replaceAll("[,_]", "")));
    }
}
