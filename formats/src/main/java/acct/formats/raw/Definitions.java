package acct.formats.raw;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The modules, sites, shapes and device that the chunk being read has defined so far. */
final class Definitions {
    private static final Entry[] ENTRIES = Entry.values();
    private static final Note.Topic[] TOPICS = Note.Topic.values();

    private static final class DefinedSite {
        final SiteDefinition site;
        final long[] lastAddresses = new long[Format.ADDRESS_SLOTS];

        @Nullable
        Shape firstShape;

        DefinedSite(SiteDefinition site) {
            this.site = site;
        }
    }

    private final List<CodeAddress.Binary> modules = new ArrayList<>();
    private final List<DefinedSite> sites = new ArrayList<>();
    private @Nullable Shape[] shapes = new Shape[16];
    private int shapeCount;

    /** Receives a shape of every site, if this is a survey. */
    private final @Nullable Map<SiteDefinition, Shape> examples;

    private boolean skipsRepeats;

    int deviceType;
    int deviceNumber;

    Definitions(@Nullable Map<SiteDefinition, Shape> examples) {
        this.examples = examples;
    }

    /** With {@code skipRepeats}, only the first shape of each site is decoded, and {@link #shape} is of no use. */
    void startChunk(boolean skipRepeats) {
        modules.clear();
        sites.clear();
        shapeCount = 0;
        skipsRepeats = skipRepeats;
        deviceType = -1;
        deviceNumber = -1;
    }

    @Nullable
    Shape find(long id) {
        return id >= 0 && id < shapeCount ? shapes[(int) id] : null;
    }

    Shape shape(long id) throws MalformedException {
        Shape shape = find(id);
        if (shape == null) {
            throw new MalformedException();
        }
        return shape;
    }

    void readVariation(long id, Records from) throws MalformedException {
        if (skipsRepeats) {
            Variation.skip(from);
        } else {
            replace(id, Variation.read(from, shape(id)));
        }
    }

    void replace(long id, Shape shape) {
        shapes[(int) id] = shape;
    }

    /** Takes in a general record. Unknown types are skipped. */
    void read(long type, Fields fields) throws MalformedException {
        if (type == Format.RECORD_SHAPE) {
            readShape(fields);
        } else if (type == Format.RECORD_MODULE) {
            put(modules, fields.below(Format.MAX_IDS) - 1, readModule(fields));
        } else if (type == Format.RECORD_CALL_SITE) {
            put(sites, fields.below(Format.MAX_IDS), new DefinedSite(readCallSite(fields)));
        } else if (type == Format.RECORD_CALLBACK_SITE) {
            put(sites, fields.below(Format.MAX_IDS), new DefinedSite(readCallbackSite(fields)));
        } else if (type == Format.RECORD_DEVICE) {
            deviceType = (int) fields.signed();
            deviceNumber = (int) fields.signed();
        }
    }

    /** Null if a later release wrote it, on a topic that this one lacks. */
    @Nullable
    Note readNote(Fields fields) throws MalformedException {
        long topic = fields.number();
        if (topic < 0 || topic >= TOPICS.length) {
            return null;
        }
        int kind = fields.below(Integer.MAX_VALUE);
        long elapsed = fields.number() & (Long.MAX_VALUE >> 1);
        List<@Nullable CodeAddress> code = new ArrayList<>();
        for (int left = fields.below(fields.limit - fields.position + 1); left > 0; left--) {
            code.add(readCode(fields));
        }
        return new Note(
                TOPICS[(int) topic],
                kind,
                elapsed,
                code,
                Arrays.copyOfRange(fields.bytes, fields.position, fields.limit));
    }

    /** An id is the next unused one, or replaces an earlier definition. */
    private static <T> void put(List<T> table, int id, T value) throws MalformedException {
        if (id < 0 || id > table.size()) {
            throw new MalformedException();
        }
        if (id == table.size()) {
            table.add(value);
        } else {
            table.set(id, value);
        }
    }

    private static CodeAddress.Binary readModule(Fields fields) throws MalformedException {
        String path = fields.string();
        byte[] buildId = fields.optionalBytes();
        return new CodeAddress.Binary(
                path, buildId == null ? "" : HexFormat.of().formatHex(buildId), fields.number());
    }

    private @Nullable CodeAddress readCode(Fields fields) throws MalformedException {
        int module = fields.below(modules.size() + 1);
        return module == 0 ? null : new CodeAddress(modules.get(module - 1), fields.number());
    }

    private SiteDefinition readCallSite(Fields fields) throws MalformedException {
        return new SiteDefinition.OfCall(
                ENTRIES[fields.below(ENTRIES.length)],
                readCode(fields),
                readCode(fields),
                readCode(fields),
                fields.hasMore() ? readCode(fields) : null);
    }

    private SiteDefinition readCallbackSite(Fields fields) throws MalformedException {
        return new SiteDefinition.OfCallback(
                fields.below(Integer.MAX_VALUE),
                readCode(fields),
                new Callback.Reported(
                        fields.optionalString(), fields.optionalString(), fields.signed(), fields.signed()),
                fields.signed(),
                fields.number() != 0);
    }

    private void readShape(Fields fields) throws MalformedException {
        int id = fields.below(Math.min(shapeCount + 1, Format.MAX_IDS));
        shapeCount = Math.max(shapeCount, id + 1);
        DefinedSite defined = sites.get(fields.below(sites.size()));
        if (skipsRepeats && defined.firstShape != null) {
            return;
        }
        Shape shape = defined.site.readShape(fields, defined.lastAddresses);
        if (defined.firstShape == null) {
            defined.firstShape = shape;
            if (examples != null) {
                examples.putIfAbsent(defined.site, shape);
            }
        }
        shape.firstOfSite = defined.firstShape;
        if (id >= shapes.length) {
            shapes = Arrays.copyOf(shapes, 2 * id);
        }
        shapes[id] = shape;
    }
}
