package acct.analyzers.diff;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Pairs the items of two lists by ever weaker keys. Items with equal keys pair up in their order. */
final class Pairing<T> {
    private final List<T> earlier;
    private final List<T> later;
    private final IdentityHashMap<T, T> earlierOf = new IdentityHashMap<>();

    Pairing(List<T> earlier, List<T> later) {
        this.earlier = new ArrayList<>(earlier);
        this.later = new ArrayList<>(later);
    }

    /** An item whose key is null is left for a later step. */
    void by(Function<T, @Nullable String> earlierKey, Function<T, @Nullable String> laterKey) {
        pair(earlierKey, laterKey, false);
    }

    /** For a weak key: pairs only if both sides have equally many items with it. */
    void whereCountsAgree(Function<T, @Nullable String> earlierKey, Function<T, @Nullable String> laterKey) {
        pair(earlierKey, laterKey, true);
    }

    private void pair(
            Function<T, @Nullable String> earlierKey, Function<T, @Nullable String> laterKey, boolean strict) {
        Map<String, List<T>> earlierGroups = group(earlier, earlierKey);
        Set<T> taken = Collections.newSetFromMap(new IdentityHashMap<>());
        group(later, laterKey).forEach((key, items) -> {
            List<T> partners = earlierGroups.getOrDefault(key, List.of());
            int pairs = strict && partners.size() != items.size() ? 0 : Math.min(partners.size(), items.size());
            for (int i = 0; i < pairs; i++) {
                earlierOf.put(items.get(i), partners.get(i));
                taken.add(partners.get(i));
            }
        });
        earlier.removeIf(taken::contains);
        later.removeIf(earlierOf::containsKey);
    }

    private Map<String, List<T>> group(List<T> items, Function<T, @Nullable String> keyOf) {
        Map<String, List<T>> groups = new HashMap<>();
        for (T item : items) {
            String key = keyOf.apply(item);
            if (key != null) {
                groups.computeIfAbsent(key, any -> new ArrayList<>()).add(item);
            }
        }
        return groups;
    }

    @Nullable
    T earlierOf(T laterItem) {
        return earlierOf.get(laterItem);
    }

    List<T> onlyEarlier() {
        return earlier;
    }
}
