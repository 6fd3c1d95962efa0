package acct.formats.convert;

import static acct.formats.parquet.Column.NULL;

import acct.formats.dataset.Basis;
import acct.formats.dataset.TransferRow.Direction;
import acct.formats.raw.Callback;
import acct.formats.source.Directive;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Follows the data events of the profiling interface. */
final class CallbackData {
    private final ProcessTables tables;

    /** What the directive that runs now has mapped, and its kernel therefore has. */
    private final List<Mapping> created = new ArrayList<>();

    CallbackData(ProcessTables tables) {
        this.tables = tables;
    }

    void beginDirective() {
        created.clear();
    }

    void take(CallbackEvent event, Callback.Data data, SiteState site, Device device) throws IOException {
        long address = data.hostAddress();
        if (data.bytes() <= 0 && event != CallbackEvent.DELETE) {
            return;
        }
        boolean onHost = address != 0 && address != Callback.UNKNOWN;
        Mapping mapping =
                onHost ? device.present.find(address, event == CallbackEvent.DELETE ? 0 : data.bytes()) : null;
        String variable = variable(data, site);
        switch (event) {
            case CREATE -> {
                if (onHost && mapping == null) {
                    created.add(
                            device.present.map(address, data.bytes(), variable, basis(data), Mapping.Lifetime.COUNTED));
                }
            }
            case DELETE -> {
                if (mapping != null) {
                    device.present.unmap(mapping, mapping.basis);
                }
            }
            case UPLOAD, DOWNLOAD -> {
                Direction direction = event == CallbackEvent.UPLOAD ? Direction.UPLOAD : Direction.DOWNLOAD;
                Basis basis = site.sectionMayHaveGaps ? Basis.ASSUMED.weakest(basis(data)) : basis(data);
                if (mapping == null && onHost && variable != null) {
                    mapping = device.present.require(address, data.bytes(), variable);
                }
                if (mapping != null) {
                    tables.transfer(direction, address, data.bytes(), mapping, variable, basis.weakest(mapping.basis));
                } else if (address == Callback.UNKNOWN) {
                    tables.transfer(direction, NULL, data.bytes(), NULL, NULL, variable, basis);
                } else {
                    // Nameless and unmapped, a directive's copy is the runtime's own, such as a reduction's buffer.
                    Basis loose = site.site.directive() == null ? Basis.ASSUMED.weakest(basis) : Basis.CAPTURED;
                    tables.transfer(direction, onHost ? address : NULL, data.bytes(), NULL, NULL, null, loose);
                }
            }
            default -> {}
        }
    }

    /** Callbacks do not list a kernel's data, so what was present already is matched by name. */
    void kernel(SiteState site, Device device) throws IOException {
        long version = tables.modelVersion();
        if (created.isEmpty() && device.equals(site.settledDevice) && version == site.settledVersion) {

            return;
        }
        List<Use> uses = new ArrayList<>();
        for (Mapping mapping : created) {
            uses.add(Use.of(site, mapping, mapping.start, mapping.size(), mapping.variable, mapping.basis));
        }
        Use.addByName(site, device.present, uses, mapping -> true);
        tables.uses(site, uses);

        site.settledDevice = device;
        site.settledVersion = version;
    }

    private static Basis basis(Callback.Data data) {
        String name = data.variable();
        return name != null && (name.equals("descriptor") || name.startsWith(".") || name.contains("$sd"))
                ? Basis.CAPTURED
                : Basis.CERTAIN;
    }

    private static @Nullable String variable(Callback.Data data, SiteState site) {
        String name = data.variable();
        if (name == null || name.isEmpty() || basis(data) == Basis.CAPTURED) {
            return null;
        }
        return Directive.variableName(site.site.isFortran() ? name.toLowerCase(Locale.ROOT) : name);
    }
}
