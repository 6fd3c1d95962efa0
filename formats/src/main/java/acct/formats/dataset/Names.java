package acct.formats.dataset;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How enum constants are spelt in datasets and findings. */
public final class Names {
    private Names() {}

    public static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    /** The constant spelt {@code text}; null if there is none. */
    static <E> @Nullable E parse(Class<E> type, @Nullable String text) {
        for (E constant : type.getEnumConstants()) {
            if (of((Enum<?>) constant).equals(text)) {
                return constant;
            }
        }
        return null;
    }
}
