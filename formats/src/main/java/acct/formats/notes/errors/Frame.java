package acct.formats.notes.errors;

import acct.formats.UserPaths;
import acct.formats.dataset.FrameRow.Owner;
import acct.formats.notes.NoteContext;
import acct.formats.raw.CodeAddress;
import acct.formats.symbols.CodePlace;
import acct.formats.symbols.Symbols;
import acct.formats.symbols.SystemLibraries;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One frame of a script or of native code. */
record Frame(Owner owner, CodePlace place, @Nullable String address) {
    static final Frame UNKNOWN = new Frame(Owner.SYSTEM, CodePlace.UNKNOWN, null);

    /** The frames at some return addresses, innermost first; `kernel` is the symbol of one that is being launched. */
    static List<Frame> of(List<@Nullable CodeAddress> code, @Nullable String kernel, NoteContext context) {
        List<Frame> frames = new ArrayList<>();
        for (CodeAddress address : code) {
            if (address == null) {
                frames.add(UNKNOWN);
                continue;
            }
            String binary = UserPaths.baseName(address.binary().path());
            List<CodePlace> places = context.frames(address);
            for (CodePlace place : places.isEmpty() ? List.of(CodePlace.UNKNOWN) : places) {
                boolean system = SystemLibraries.hold(address) || isPlumbing(place) || isStub(place, kernel);
                String offset = place.hasLine() ? null : binary + "+0x" + Long.toHexString(address.offset());
                frames.add(new Frame(system ? Owner.SYSTEM : Owner.PROGRAM, place, offset));
            }
        }
        return frames;
    }

    /** The CUDA runtime is mostly linked into the program, and has no lines. */
    private static boolean isPlumbing(CodePlace place) {
        String function = Objects.requireNonNullElse(place.function(), "");
        return function.contains("__device_stub_")
                || (place.hasLine()
                        ? SystemLibraries.holdSource(String.valueOf(place.file()))
                        : function.matches("_start|_*(lib)?cuda.*|_*acct_.*"));
    }

    /** nvcc launches a kernel through a host function of the same name, on the kernel's line. */
    private static boolean isStub(CodePlace place, @Nullable String kernel) {
        String function = place.function();
        if (kernel == null || function == null) {
            return false;
        }
        String name = Symbols.readable(kernel);
        return function.matches("(.*[ :])?" + Pattern.quote(name.substring(name.lastIndexOf(':') + 1)) + "([<(].*)?");
    }

    /** The innermost of the program's own frames, and one with a line if there is any. */
    static Frame innermost(List<Frame> frames) {
        Frame lineless = null;
        for (Frame frame : frames) {
            if (frame.owner != Owner.SYSTEM && frame.place.hasLine()) {
                return frame;
            } else if (frame.owner != Owner.SYSTEM && lineless == null) {
                lineless = frame;
            }
        }
        return lineless == null ? UNKNOWN : lineless;
    }

    @Nullable
    Integer line() {
        return place.line() > 0 ? place.line() : null;
    }
}
