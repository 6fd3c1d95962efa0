package acct.analyzers.errors;

import acct.analyzers.Place;
import acct.analyzers.replay.CudaCall;
import acct.formats.dataset.Names;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.Map;

/** A place in a chain, with how sure its part in it is. */
record Link(Place place, Confidence confidence) implements Serializable {
    enum Confidence {
        CERTAIN,
        LIKELY,
        POSSIBLE
    }

    static final Place NOWHERE = new Place("", null, null, null, null, "");

    static Link of(Place place, String role, String label, Confidence confidence) {
        return new Link(
                new Place(role, place.file(), place.line(), place.function(), place.address(), label), confidence);
    }

    static Link certain(Place place, String role, String label) {
        return of(place, role, label, Confidence.CERTAIN);
    }

    static Place placeOf(CudaCall call) {
        return new Place("", call.file(), call.line(), call.function(), null, "");
    }

    static boolean isKnown(Place place) {
        return place.file() != null || place.function() != null || place.address() != null;
    }

    static Map<String, Object> fields(Place place) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("file", place.file());
        fields.put("line", place.line());
        fields.put("function", place.function());
        return fields;
    }

    Map<String, Object> json() {
        Map<String, Object> json = new LinkedHashMap<>(Map.of("role", place.role()));
        json.putAll(fields(place));
        json.put("label", place.label());
        json.put("confidence", Names.of(confidence));
        return json;
    }

    /** The place with any doubt in its label. */
    Place shown() {
        return confidence == Confidence.CERTAIN || place.role().equals("suspect")
                ? place
                : certain(place, place.role(), place.label() + " (" + Names.of(confidence) + " link)").place;
    }
}
