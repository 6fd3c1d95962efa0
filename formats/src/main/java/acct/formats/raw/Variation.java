package acct.formats.raw;

/** Reads the changes that turn one call into the next from its site. Arrays that do not change are shared. */
final class Variation {
    private static final int GROUP = 7;

    private Variation() {}

    static EntryCall read(Records from, Shape shape) throws MalformedException {
        if (!(shape instanceof EntryCall last) || last.valueCount() > Format.MAX_VARIED) {
            throw new MalformedException();
        }
        int async = last.async;
        int[] waits = last.waits;
        long[] arguments = last.arguments;
        long[] addresses = last.maps.addresses();
        long[] sizes = last.maps.sizes();
        int[] kinds = last.maps.kinds();
        int firstMap = 1 + waits.length + arguments.length;
        for (int first = 0, mask = -1; mask < 0; first += GROUP) {
            mask = from.oneByte();
            for (int left = mask & 0x7f; left != 0; left &= left - 1) {
                int value = first + Integer.numberOfTrailingZeros(left);
                long change = Fields.unzigzag(from.shortNumber());
                int map = (value - firstMap) / 3;
                if (value == 0) {
                    async += (int) change;
                } else if (value <= waits.length) {
                    waits = add(waits, last.waits, value - 1, change, -1);
                } else if (value < firstMap) {
                    arguments = add(arguments, last.arguments, value - 1 - waits.length, change);
                } else if (map >= kinds.length) {
                    throw new MalformedException();
                } else if (value == firstMap + 3 * map) {
                    addresses = add(addresses, last.maps.addresses(), map, change);
                } else if (value == firstMap + 3 * map + 1) {
                    sizes = add(sizes, last.maps.sizes(), map, change);
                } else {
                    kinds = add(kinds, last.maps.kinds(), map, change, 0xffff);
                }
            }
        }
        EntryCall.Maps maps = kinds.length == 0 ? last.maps : new EntryCall.Maps(addresses, sizes, kinds, false);
        return new EntryCall(last, async, waits, maps, arguments);
    }

    static void skip(Records from) throws MalformedException {
        for (int mask = -1; mask < 0; ) {
            mask = from.oneByte();
            for (int left = Integer.bitCount(mask & 0x7f); left > 0; left--) {
                from.shortNumber();
            }
        }
    }

    private static long[] add(long[] values, long[] shared, int index, long change) {
        if (values.length == 1) { // Much quicker than a clone.
            return new long[] {values[0] + change};
        }
        long[] own = values == shared ? values.clone() : values;
        own[index] += change;
        return own;
    }

    private static int[] add(int[] values, int[] shared, int index, long change, int bits) {
        if (values.length == 1) {
            return new int[] {(values[0] + (int) change) & bits};
        }
        int[] own = values == shared ? values.clone() : values;
        own[index] = (own[index] + (int) change) & bits;
        return own;
    }
}
