package acct.formats.raw;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What all shapes from one place in the program share. It decodes the rest of a shape. */
sealed interface SiteDefinition {
    /** {@code lastAddresses} are those of the site's earlier shapes in the chunk, and are updated. */
    Shape readShape(Fields fields, long[] lastAddresses) throws MalformedException;

    private static long address(Fields fields, long[] lastAddresses, int index) throws MalformedException {
        return lastAddresses[index % Format.ADDRESS_SLOTS] += fields.signed();
    }

    record OfCall(
            Entry entry,
            @Nullable CodeAddress caller,
            @Nullable CodeAddress kernel,
            @Nullable CodeAddress callee,
            @Nullable CodeAddress clauseTable)
            implements SiteDefinition {
        private static final int[] NO_INTS = {};
        private static final long[] NO_LONGS = {};
        private static final EntryCall.Maps NO_MAPS = new EntryCall.Maps(NO_LONGS, NO_LONGS, NO_INTS, false);

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof OfCall site
                    && entry == site.entry
                    && Objects.equals(caller, site.caller)
                    && Objects.equals(kernel, site.kernel)
                    && Objects.equals(callee, site.callee)
                    && Objects.equals(clauseTable, site.clauseTable);
        }

        @Override
        public int hashCode() {
            return Objects.hashCode(caller) + 31 * Objects.hashCode(kernel) + Objects.hashCode(clauseTable);
        }

        @Override
        public Shape readShape(Fields fields, long[] lastAddresses) throws MalformedException {
            long flags = fields.number();
            int async = (int) fields.signed();
            int waitCount = fields.count();
            int[] waits = waitCount == 0 ? NO_INTS : new int[waitCount];
            for (int i = 0; i < waitCount; i++) {
                waits[i] = (int) fields.signed();
            }
            EntryCall.Maps maps = readMaps(fields, lastAddresses, (flags & Format.CALL_TRUNCATED) != 0);
            int argumentCount = fields.count();
            long[] arguments = argumentCount == 0 ? NO_LONGS : new long[argumentCount];
            for (int i = 0; i < argumentCount; i++) {
                arguments[i] = fields.signed();
            }
            boolean hostFallback = (flags & Format.CALL_HOST_FALLBACK) != 0;
            return new EntryCall(
                    entry, caller, kernel, callee, clauseTable, hostFallback, async, waits, maps, arguments);
        }

        private static EntryCall.Maps readMaps(Fields fields, long[] lastAddresses, boolean truncated)
                throws MalformedException {
            int count = fields.count();
            if (count == 0) {
                return NO_MAPS;
            }
            EntryCall.Maps maps = new EntryCall.Maps(new long[count], new long[count], new int[count], truncated);
            for (int i = 0; i < count; i++) {
                maps.addresses()[i] = address(fields, lastAddresses, i);
                maps.sizes()[i] = fields.number();
                maps.kinds()[i] = fields.below(1 << 16);
            }
            return maps;
        }
    }

    record OfCallback(
            int event, @Nullable CodeAddress caller, Callback.Reported reported, long parentConstruct, boolean implicit)
            implements SiteDefinition {

        @Override
        public Shape readShape(Fields fields, long[] lastAddresses) throws MalformedException {
            Callback.Target target = new Callback.Target(fields.signed(), fields.signed(), fields.signed());
            long detail = fields.number();
            Callback.Data data = null;
            if (detail == Format.DETAIL_DATA) {
                data = new Callback.Data(
                        fields.optionalString(),
                        fields.signed(),
                        address(fields, lastAddresses, 0),
                        address(fields, lastAddresses, 1));
            }
            String kernelName = detail == Format.DETAIL_LAUNCH ? fields.optionalString() : null;
            return new Callback(event, caller, target, reported, parentConstruct, implicit, data, kernelName);
        }
    }
}
