package acct.formats.model;

import acct.formats.raw.CodeAddress;
import acct.formats.raw.EntryCall;
import acct.formats.raw.Shape;
import acct.formats.symbols.CodePlace;
import acct.formats.symbols.DebugInfo;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The executables and libraries of a run, with the places of the addresses in them. */
public final class Binaries {
    private final List<Path> folders;
    private final Map<String, DebugInfo> byIdentity = new LinkedHashMap<>();
    private final Map<DebugInfo, Set<Long>> wanted = new LinkedHashMap<>();

    /** @param folders where to look for a binary that has moved */
    Binaries(List<Path> folders) {
        this.folders = folders;
    }

    void want(Shape shape) throws IOException {
        wantCall(shape.caller);
        if (shape instanceof EntryCall call) {
            want(call.kernel, 0);
            want(call.callee, 0);
        }
    }

    /** A return address can belong to the next line, so the byte before it is looked up. */
    void wantCall(@Nullable CodeAddress returnAddress) throws IOException {
        want(returnAddress, 1);
    }

    private void want(@Nullable CodeAddress address, int back) throws IOException {
        if (address == null) {
            return;
        }
        DebugInfo info = of(address);
        if (info == null) {
            info = DebugInfo.find(address.binary(), folders);
            byIdentity.put(identity(address), info);
        }
        wanted.computeIfAbsent(info, any -> new LinkedHashSet<>()).add(address.offset() - back);
    }

    void resolve() throws IOException {
        for (Map.Entry<DebugInfo, Set<Long>> binary : wanted.entrySet()) {
            binary.getKey().resolve(binary.getValue());
        }
    }

    public Collection<DebugInfo> all() {
        return byIdentity.values();
    }

    public @Nullable DebugInfo of(@Nullable CodeAddress address) {
        return address == null ? null : byIdentity.get(identity(address));
    }

    /** The call that returns to this address, in the innermost inlined function. */
    public CodePlace call(@Nullable CodeAddress returnAddress) {
        List<CodePlace> frames = callFrames(returnAddress);
        return frames.isEmpty() ? CodePlace.UNKNOWN : frames.get(0);
    }

    /** The same, followed by the calls that it was inlined into. */
    public List<CodePlace> callFrames(@Nullable CodeAddress returnAddress) {
        return frames(returnAddress, 1);
    }

    /** The function that starts at this address, whatever was inlined into it. */
    public CodePlace start(@Nullable CodeAddress function) {
        List<CodePlace> frames = frames(function, 0);
        return frames.isEmpty() ? CodePlace.UNKNOWN : frames.get(frames.size() - 1);
    }

    private List<CodePlace> frames(@Nullable CodeAddress address, int back) {
        DebugInfo info = of(address);
        return address == null || info == null ? List.of() : info.frames(address.offset() - back);
    }

    private static String identity(CodeAddress address) {
        return address.binary().buildId() + address.binary().path();
    }
}
