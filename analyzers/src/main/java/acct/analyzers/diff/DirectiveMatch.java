package acct.analyzers.diff;

import static acct.analyzers.diff.Traits.Trait.ABOVE;
import static acct.analyzers.diff.Traits.Trait.BELOW;
import static acct.analyzers.diff.Traits.Trait.FILE;
import static acct.analyzers.diff.Traits.Trait.FUNCTION;
import static acct.analyzers.diff.Traits.Trait.NAME;
import static acct.analyzers.diff.Traits.Trait.PATH;
import static acct.analyzers.diff.Traits.Trait.TEXT;

import acct.analyzers.profile.DirectiveProfile;
import acct.analyzers.profile.Profile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds each directive of one run in another, though lines have moved and clauses have changed. */
final class DirectiveMatch {
    /** @param weak it may be chance, so it is trusted only where both runs have equally many such directives */
    private record Step(Set<Traits.Trait> traits, boolean weak) {}

    private static final List<Step> STEPS = List.of(
            new Step(EnumSet.of(PATH, FUNCTION, TEXT, BELOW, ABOVE), false),
            new Step(EnumSet.of(FILE, FUNCTION, TEXT, BELOW, ABOVE), false),
            new Step(EnumSet.of(FILE, FUNCTION, NAME, BELOW, ABOVE), true),
            new Step(EnumSet.of(FILE, FUNCTION, TEXT, BELOW), true),
            new Step(EnumSet.of(FILE, FUNCTION, NAME, BELOW), true),
            new Step(EnumSet.of(FILE, FUNCTION, TEXT, ABOVE), true),
            new Step(EnumSet.of(PATH, FUNCTION, TEXT), false),
            new Step(EnumSet.of(FILE, FUNCTION, TEXT), false),
            new Step(EnumSet.of(TEXT, BELOW), true),
            new Step(EnumSet.of(FILE, FUNCTION, BELOW, ABOVE), true),
            new Step(EnumSet.of(FILE, FUNCTION, NAME, ABOVE), true),
            new Step(EnumSet.of(FILE, FUNCTION, NAME), true),
            new Step(EnumSet.of(FUNCTION, TEXT), true),
            new Step(EnumSet.of(FILE, TEXT), true));

    private static final Comparator<DirectiveProfile> SOURCE_ORDER = Comparator.comparing(
                    (DirectiveProfile directive) ->
                            String.valueOf(directive.place().file()))
            .thenComparing(
                    directive -> Objects.requireNonNullElse(directive.place().line(), 0));

    private DirectiveMatch() {}

    static List<DirectiveChange> of(Profile before, Profile after) {
        List<DirectiveProfile> later =
                after.directives().stream().sorted(SOURCE_ORDER).toList();
        Pairing<DirectiveProfile> pairing =
                new Pairing<>(before.directives().stream().sorted(SOURCE_ORDER).toList(), later);
        Traits ofEarlier = new Traits(before.run(), after.run());
        Traits ofLater = new Traits(after.run(), before.run());
        for (Step step : STEPS) {
            Function<DirectiveProfile, @Nullable String> earlierKey = each -> ofEarlier.key(each, step.traits());
            Function<DirectiveProfile, @Nullable String> laterKey = each -> ofLater.key(each, step.traits());
            if (step.weak()) {
                pairing.whereCountsAgree(earlierKey, laterKey);
            } else {
                pairing.by(earlierKey, laterKey);
            }
        }
        List<DirectiveChange> changes = new ArrayList<>();
        later.forEach(each -> changes.add(new DirectiveChange(pairing.earlierOf(each), each)));
        pairing.onlyEarlier().forEach(each -> changes.add(new DirectiveChange(each, null)));
        return changes;
    }
}
