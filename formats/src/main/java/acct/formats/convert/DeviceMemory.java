package acct.formats.convert;

import static acct.formats.parquet.Column.NULL;

import acct.formats.dataset.Basis;
import acct.formats.dataset.TransferRow;
import java.io.IOException;

/** The routines that take device addresses. */
final class DeviceMemory {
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
            ProcessTables tables, Device device, TransferRow.Direction direction, long host, long size, long address)
            throws IOException {
        Mapping mapping = DataClauses.atDevice(device, address);
        if (host == 0 || size <= 0) {
            return;
        } else if (mapping == null) {
            tables.transfer(direction, host, size, NULL, NULL, null, Basis.CERTAIN);
        } else {
            tables.transfer(direction, host, size, mapping.id, offset(mapping, address), null, Basis.CERTAIN);
        }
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
            long origin = host - offset(memory, address);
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
    static void locate(Device device, long host, long address) {
        Mapping mapping = device.present.find(host, 0);
        if (mapping != null && address != 0) {
            mapping.addressGivenOut = true;
            device.present.locate(mapping, address - (host - mapping.start));
        }
    }

    static long offset(Mapping mapping, long deviceAddress) {
        long deviceStart = mapping.deviceStart != 0 ? mapping.deviceStart : mapping.start;
        return deviceAddress - deviceStart + mapping.start - mapping.origin;
    }
}
