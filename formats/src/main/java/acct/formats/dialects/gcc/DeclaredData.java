package acct.formats.dialects.gcc;

import acct.formats.dataset.Basis;
import acct.formats.dataset.TransferRow;
import acct.formats.model.Device;
import acct.formats.model.Mapping;
import acct.formats.model.Motion;
import acct.formats.model.ProcessTables;
import acct.formats.model.Site;
import acct.formats.raw.EntryCall;
import acct.formats.source.Directive;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The variables in `declare` directives, which a build by `acct cc` lists. GCC 12 leaves them out of an update's data,
 * so that is made up for from the directive's text.
 */
public final class DeclaredData {
    private final Map<String, List<Mapping>> byName = new HashMap<>();

    boolean isKnown() {
        return !byName.isEmpty();
    }

    public Mapping add(String symbol, long address, long size, Device device) throws IOException {
        String name = sourceName(symbol);
        Mapping mapping = device.present.find(address, size);
        if (mapping == null) {
            mapping = device.present.map(address, size, name, Basis.CERTAIN, Mapping.Lifetime.PINNED);
            byName.computeIfAbsent(name, any -> new ArrayList<>()).add(mapping);
        }
        return mapping;
    }

    /** Takes off a Fortran module's prefix, a static local's number, and C++'s mark of internal linkage. */
    static String sourceName(String symbol) {
        return symbol.replaceFirst("^__\\w+_MOD_|^_ZL\\d+", "").replaceFirst("\\.\\d+$", "");
    }

    /** False if the directive moved data that could not be told. */
    boolean update(Site site, EntryCall.Maps maps, ProcessTables tables) throws IOException {
        Directive directive = site.directive();
        if (directive == null) {
            return false;
        }
        long missing = -Arrays.stream(maps.kinds())
                .filter(kind -> MapKind.motion(kind) != Motion.NONE)
                .count();
        List<Map.Entry<String, String>> arguments = new ArrayList<>();
        for (Directive.Clause clause : directive.clauses()) {
            if (clause.name().equals("self") || clause.name().equals("device")) {
                clause.arguments().forEach(argument -> arguments.add(Map.entry(clause.name(), argument)));
            }
        }
        missing += arguments.size();
        List<Map.Entry<String, String>> declared = arguments.stream()
                .filter(argument -> left(argument.getValue(), maps) != null)
                .toList();
        if (missing <= 0 || declared.size() != missing) {
            return missing <= 0;
        }
        for (Map.Entry<String, String> argument : declared) {
            Mapping mapping = Objects.requireNonNull(left(argument.getValue(), maps));
            tables.transfer(
                    argument.getKey().equals("self") ? TransferRow.Direction.DOWNLOAD : TransferRow.Direction.UPLOAD,
                    mapping.start,
                    mapping.size(),
                    mapping,
                    null,
                    argument.getValue().equals(mapping.variable) ? Basis.CERTAIN : Basis.ASSUMED);
        }
        return true;
    }

    /** The declared variable that an argument starts with, unless the call lists it, as it does a descriptor. */
    private @Nullable Mapping left(String argument, EntryCall.Maps maps) {
        List<Mapping> named = byName.getOrDefault(argument.replaceFirst("(?s)\\W.*", ""), List.of());
        Mapping mapping = named.size() == 1 ? named.get(0) : null;
        return mapping == null
                        || mapping.isDescriptor
                        || Arrays.stream(maps.addresses()).anyMatch(at -> at >= mapping.start && at < mapping.end)
                ? null
                : mapping;
    }
}
