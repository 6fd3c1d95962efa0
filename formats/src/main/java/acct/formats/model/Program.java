package acct.formats.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import acct.formats.UserPaths;
import acct.formats.dataset.SiteRow;
import acct.formats.place.Claim;
import acct.formats.place.DirectiveFilter;
import acct.formats.place.FoundDirective;
import acct.formats.place.Placement;
import acct.formats.place.Placer;
import acct.formats.place.Source;
import acct.formats.place.SourceTree;
import acct.formats.raw.CodeAddress;
import acct.formats.raw.Shape;
import acct.formats.source.CpuBranches;
import acct.formats.symbols.CodePlace;
import acct.formats.symbols.DebugInfo;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** What is known of the recorded program as a whole: its binaries, its source and its sites. */
public final class Program {
    public final RecordedCode recordedCode;
    public final Binaries binaries;
    public final SourceTree sources;
    public final List<Site> sites = new ArrayList<>();
    public final List<FoundDirective> directives;

    /** The variables in `declare` directives. A runtime can map those at start-up, out of sight. */
    public final Set<String> declared = new HashSet<>();

    /** Places other than sites whose source the dataset keeps. */
    public final Set<CodePlace> shownPlaces = ConcurrentHashMap.newKeySet();

    /** The variables in `enter data` directives. */
    public final Set<String> entered = new HashSet<>();

    /** The variables that some directive names with a section, which no scalar has. */
    final Set<String> sectioned = new HashSet<>();

    private @Nullable List<CodePlace> cpuBranches;
    private final Set<CodeAddress> noteCode;
    private final Map<SiteKey, Site> byKey = new HashMap<>();
    private final Map<FoundDirective, Site> sourceOnly = new HashMap<>();

    /** {@code claimOf} says which directives can lie behind a shape. */
    public Program(RecordedCode recordedCode, BiFunction<Shape, Binaries, Claim> claimOf) throws IOException {
        this.recordedCode = recordedCode;
        List<Shape> shapes = recordedCode.shapes;
        noteCode = recordedCode.noteCode;
        binaries = new Binaries(List.copyOf(recordedCode.folders));
        for (Shape shape : shapes) {
            binaries.want(shape);
        }
        for (CodeAddress address : noteCode) {
            binaries.wantCall(address);
        }
        binaries.resolve();
        sources = new SourceTree(recordedCode.sourceRoot, directories(recordedCode.directories, binaries));
        addUnits(sources, binaries);
        for (DebugInfo binary : binaries.all()) {
            binary.recheckFiles(sources::contradicts);
        }
        List<Claim> claims = new ArrayList<>();
        for (Shape shape : shapes) {
            Claim claim = claimOf.apply(shape, binaries);
            claims.add(claim);
            long builtNs = shape.caller == null
                    ? recordedCode.builtNs
                    : shape.caller.binary().modifiedNs();
            for (CodePlace place : List.of(claim.debug(), claim.kernel(), claim.callee(), claim.reported())) {
                sources.add(place.file(), builtNs);
            }
        }
        for (CodeAddress address : noteCode) {
            for (CodePlace frame : binaries.callFrames(address)) {
                sources.add(frame.file(), address.binary().modifiedNs());
            }
        }
        List<Placement> placements = Placer.place(sources, claims);
        for (Shape shape : shapes) {
            Site site = new Site(sites.size(), claims.get(sites.size()), placements.get(sites.size()), shape.caller);
            sites.add(site);
            byKey.put(new SiteKey(shape), site);
        }
        directives = sources.directives();
        for (FoundDirective found : directives) {
            sectioned.addAll(ClauseNames.sectioned(found.directive()));
            if (found.directive().name().equals("declare")) {
                declared.addAll(ClauseNames.all(found.directive()));
            } else if (found.directive().name().equals("enter data")) {
                entered.addAll(ClauseNames.all(found.directive()));
            }
        }
    }

    private static List<Path> directories(Set<String> workingDirectories, Binaries binaries) {
        Set<String> names = new LinkedHashSet<>();
        for (DebugInfo binary : binaries.all()) {
            for (DebugInfo.Unit unit : binary.units()) {
                names.add(unit.directory());
                names.add(unit.file() + "/..");
            }
            names.add(binary.recorded().path() + "/..");
        }
        names.addAll(workingDirectories);
        Set<Path> paths = new LinkedHashSet<>();
        for (String name : names) {
            Path path = UserPaths.parse(name);
            if (path != null && !name.isEmpty()) {
                paths.add(path);
            }
        }
        return List.copyOf(paths);
    }

    /** Files without events matter too: for directives that never ran, and for those that send no event. */
    private static void addUnits(SourceTree sources, Binaries binaries) throws IOException {
        for (DebugInfo binary : binaries.all()) {
            for (DebugInfo.Unit unit : binary.units()) {
                if (unit.mayUseOpenAcc()) {
                    sources.add(unit.file(), binary.recorded().modifiedNs());
                }
            }
        }
    }

    /** A checksum of all that a process's tables take from the binaries and the source. */
    public long digest() {
        CRC32C digest = new CRC32C();
        for (Source source : sources.sources()) {
            digest.update((source.path() + source.isNewer() + source.change()).getBytes(UTF_8));
            for (String line : source.file().lines()) {
                digest.update(line.getBytes(UTF_8));
            }
        }
        for (Site site : sites) {
            update(digest, site.placement.place());
        }
        for (CodeAddress address : noteCode) {
            for (CodePlace frame : binaries.callFrames(address)) {
                update(digest, frame);
            }
        }
        return digest.getValue();
    }

    private static void update(CRC32C digest, CodePlace place) {
        digest.update((place.file() + ":" + place.line() + place.function()).getBytes(UTF_8));
    }

    public BitSet usedSites() {
        BitSet used = new BitSet();
        for (Site site : sites) {
            used.set(site.id, site.used);
        }
        return used;
    }

    public void markUsed(BitSet used) {
        for (int id = used.nextSetBit(0); id >= 0; id = used.nextSetBit(id + 1)) {
            sites.get(id).used = true;
        }
    }

    /** Null if the shape was not there when the file was surveyed. */
    public @Nullable Site site(Shape shape) {
        return byKey.get(new SiteKey(shape));
    }

    /** The site of a directive that sends no event. */
    public Site sourceOnlySite(FoundDirective found) {
        return sourceOnly.computeIfAbsent(found, directive -> {
            CodePlace none = CodePlace.UNKNOWN;
            Claim claim = new Claim(found.directive().name(), DirectiveFilter.ROUTINE, none, none);
            Placement placement = Placement.at(found, SiteRow.Status.RESOLVED, SiteRow.Reason.SOURCE_ONLY);
            Site site = new Site(sites.size(), claim, placement, null);
            sites.add(site);
            return site;
        });
    }

    synchronized List<CodePlace> cpuBranches() {
        if (cpuBranches == null) {
            cpuBranches = sources.sources().stream()
                    .filter(source ->
                            source.change() == null && !source.directives().isEmpty())
                    .flatMap(source -> CpuBranches.in(source.file().lines()).stream()
                            .map(line -> new CodePlace(source.path(), line, null)))
                    .toList();
        }
        return cpuBranches;
    }
}
