package acct.formats.dialects.gcc;

import static acct.formats.parquet.Column.NULL;

import acct.formats.dataset.Basis;
import acct.formats.dataset.HealthRow;
import acct.formats.dataset.MappingRow;
import acct.formats.dataset.TransferRow.Direction;
import acct.formats.model.Device;
import acct.formats.model.Mapping;
import acct.formats.model.ProcessTables;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The routines that take device addresses. */
public final class DeviceMemory {
    private DeviceMemory() {}

    static void allocate(Device device, long address, long size) throws IOException {
        if (address != 0 && size > 0) {
            device.present.map(address, size, null, Basis.CERTAIN, Mapping.Lifetime.DEVICE_ONLY);
        }
    }

    static void free(Device device, long address) throws IOException {
        Mapping mapping = device.present.atDevice(address);
        if (mapping != null) {
            device.present.unmap(mapping, Basis.CERTAIN);
        }
    }

    static void copy(
            ProcessTables tables, GccSite site, Device device, Direction direction, long host, long size, long address)
            throws IOException {
        if (host == 0 || size <= 0) {
            return;
        }
        Mapping mapping = holder(tables, site, device, address);
        if (mapping == null) {
            tables.transfer(direction, host, size, NULL, NULL, null, Basis.CERTAIN);
        } else {
            tables.transfer(direction, host, size, mapping.id, mapping.offsetOf(address), null, Basis.CERTAIN);
        }
    }

    /** @param arguments those of acc_memcpy_device: the destination, the source and the size */
    static void copyWithin(ProcessTables tables, GccSite site, Device device, long[] arguments) throws IOException {
        for (int end = 1; end >= 0 && arguments.length == 3 && arguments[2] > 0; end--) {
            Mapping mapping = holder(tables, site, device, arguments[end]);
            if (mapping != null) {
                MappingRow.Action action = end == 1 ? MappingRow.Action.COPY_FROM : MappingRow.Action.COPY_TO;
                long address = mapping.origin + mapping.offsetOf(arguments[end]);
                tables.mapping(action, mapping, address, arguments[2], mapping.basis);
            }
        }
    }

    private static @Nullable Mapping holder(ProcessTables tables, GccSite site, Device device, long address) {
        Mapping mapping = DataClauses.atDevice(device, address);
        if (mapping == null) {
            tables.reportAt(
                    HealthRow.Problem.HIDDEN_DATA,
                    "a copy names device memory that came from neither acc_malloc nor acc_deviceptr",
                    site.site);
        }
        return mapping;
    }

    /** acc_map_data gives device memory a host side; the bytes stay the same ones. */
    static void map(Device device, long host, long size, long address) throws IOException {
        if (size <= 0 || device.present.find(host, size) != null) {
            return;
        }
        Mapping memory = device.present.atDevice(address);
        if (memory == null) {
            device.present.map(host, size, null, Basis.CERTAIN, Mapping.Lifetime.PINNED);
        } else {
            long origin = host - memory.offsetOf(address);
            device.present.remember(
                    new Mapping(memory.id, origin, host, size, null, Basis.CERTAIN, Mapping.Lifetime.PINNED));
        }
    }

    static void unmap(Device device, long host) {
        Mapping mapping = device.present.find(host, 0);
        if (mapping != null) {
            device.present.forget(mapping);
        }
    }

    /** acc_deviceptr shows where a mapping lies. */
    public static void locate(Device device, long host, long address) {
        Mapping mapping = device.present.find(host, 0);
        if (mapping != null && address != 0) {
            mapping.addressGivenOut = true;
            device.present.locate(mapping, address - (host - mapping.start));
        }
    }
}
