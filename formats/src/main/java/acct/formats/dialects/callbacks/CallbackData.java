package acct.formats.dialects.callbacks;

import static acct.formats.parquet.Column.NULL;

import acct.formats.dataset.Basis;
import acct.formats.dataset.HealthRow;
import acct.formats.dataset.TransferRow.Direction;
import acct.formats.model.Device;
import acct.formats.model.Dialect;
import acct.formats.model.KernelUse;
import acct.formats.model.Mapping;
import acct.formats.model.ProcessTables;
import acct.formats.place.Clauses;
import acct.formats.raw.Callback;
import acct.formats.source.Directive;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Follows the data events of the profiling interface. */
final class CallbackData {
    private final ProcessTables tables;
    private final Map<Device, CreatedData> allocations = new HashMap<>();

    /** What the directive that runs now has mapped, and its kernel therefore has. */
    private final List<Mapping> created = new ArrayList<>();

    CallbackData(ProcessTables tables) {
        this.tables = tables;
    }

    void beginDirective() {
        created.clear();
    }

    private CreatedData on(Device device) {
        return allocations.computeIfAbsent(device, any -> new CreatedData(device.present, created));
    }

    void take(CallbackEvent event, Callback.Data data, CallbackSite site, Device device) throws IOException {
        if (data.bytes() <= 0 && event != CallbackEvent.DELETE) {
            return;
        }
        switch (event) {
            case CREATE -> on(device).create(data, variable(data, site), basis(data));
            case ALLOC -> on(device).allocated(data);
            case DELETE -> on(device).delete(data, site.site.directive());
            case UPLOAD -> copy(Direction.UPLOAD, data, site, device);
            case DOWNLOAD -> copy(Direction.DOWNLOAD, data, site, device);
            default -> {}
        }
    }

    /** Ends an event. */
    void finish(CallbackSite site, Device device) throws IOException {
        on(device).finish(site.site.directive());
    }

    private void copy(Direction direction, Callback.Data data, CallbackSite site, Device device) throws IOException {
        long address = data.hostAddress();
        String variable = variable(data, site);
        Basis basis = site.sectionMayHaveGaps ? Basis.ASSUMED.weakest(basis(data)) : basis(data);
        CreatedData known = on(device);
        boolean onHost = CreatedData.isAddress(address);
        Mapping mapping = onHost ? known.copied(data, variable, basis(data), direction == Direction.UPLOAD) : null;
        if (mapping == null && onHost && variable != null && !known.hasUnplaced()) {
            mapping = device.present.require(address, data.bytes(), variable);
        }
        if (mapping != null) {
            long offset = known.offset(mapping, address);
            String name = variable != null ? variable : mapping.variable;
            tables.transfer(direction, address, data.bytes(), mapping.id, offset, name, basis.weakest(mapping.basis));
        } else if (address == Callback.UNKNOWN || variable != null) {
            tables.transfer(direction, onHost ? address : NULL, data.bytes(), NULL, NULL, variable, basis);
            if (onHost) {
                tables.reportAt(
                        HealthRow.Problem.HIDDEN_DATA,
                        "the runtime does not say which device data a copy is of",
                        site.site);
            }
        } else {
            // Nameless and unmapped, a directive's copy is the runtime's own, such as a reduction's buffer.
            Basis loose = site.site.directive() == null ? Basis.ASSUMED.weakest(basis) : Basis.CAPTURED;
            tables.transfer(direction, onHost ? address : NULL, data.bytes(), NULL, NULL, null, loose);
        }
    }

    /**
     * Callbacks do not list a kernel's data, so what was present already is matched by name.
     *
     * @param mayRace whether any work has been asynchronous
     */
    void kernel(CallbackSite site, Device device, boolean mayRace) throws IOException {
        if (Dialect.SHORTCUTS
                && created.isEmpty()
                && device.equals(site.listedDevice)
                && tables.modelVersion() == site.listedVersion
                && mayRace == site.listedForRaces) {
            return;
        }
        List<KernelUse> uses = new ArrayList<>();
        for (Mapping mapping : created) {
            uses.add(KernelUse.of(site, mapping, mapping.start, mapping.size(), mapping.variable, mapping.basis));
        }
        KernelUse.addByName(site, device.present, uses, mapping -> true);
        tables.uses(site, uses);
        Directive directive = site.site.directive();
        // A kernel with no data at all is listed by the analysis.
        if (mayRace && directive != null && !uses.isEmpty()) {
            for (String argument :
                    Objects.requireNonNullElse(Clauses.arguments(directive, "present"), List.<String>of())) {
                if (device.present.named(Directive.variableName(argument)) == null) {
                    tables.reportAt(
                            HealthRow.Problem.HIDDEN_DATA,
                            "this runtime does not list a kernel's data, and not all of it was mapped under the same name;"
                                    + " record a GCC build",
                            site.site);
                }
            }
        }
        site.listedDevice = device;
        site.listedVersion = tables.modelVersion();
        site.listedForRaces = mayRace;
    }

    private static Basis basis(Callback.Data data) {
        String name = data.variable();
        return name != null && (name.equals("descriptor") || name.startsWith(".") || name.contains("$sd"))
                ? Basis.CAPTURED
                : Basis.CERTAIN;
    }

    private static @Nullable String variable(Callback.Data data, CallbackSite site) {
        String name = data.variable();
        if (name == null || name.isEmpty() || basis(data) == Basis.CAPTURED) {
            return null;
        }
        return Directive.variableName(site.site.isFortran() ? name.toLowerCase(Locale.ROOT) : name);
    }
}
