package acct.analyzers.counters;

import acct.analyzers.Words;
import acct.formats.dataset.CounterSetupRow;
import acct.formats.dataset.Names;
import acct.formats.notes.counters.EventName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What `acct calibrate` found on one machine. */
public record Calibration(@Nullable String cpu, @Nullable String cpuId, List<Result> results) {

    public enum Verdict {
        EXACT,
        RATIO,
        FOLLOWS,
        UNEXPLAINED,
        NOISY,
        DEAD,
        NO_KNOWN_COUNT,
        NOT_COUNTED
    }

    /** The count for each iteration of one kernel, and what every reading adds. */
    public record Row(String kernel, @Nullable Double known, double slope, double offset) {}

    /**
     * count = slope * true count + excess * (sum of the quantities that it follows) + offset
     *
     * @param leastRatio of the count to the true one, over the kernels
     */
    public record Model(
            CalibrationFit.Quantity quantity,
            double slope,
            double offset,
            List<CalibrationFit.Quantity> follows,
            double excess,
            double leastRatio,
            double greatestRatio) {}

    /** It has either a model or the reason why there is none. */
    public record Result(
            String counter,
            Verdict verdict,
            @Nullable String reason,
            @Nullable Model model,
            List<Row> kernels) {
        static Result without(String counter, Verdict verdict, String reason, List<Row> kernels) {
            return new Result(counter, verdict, reason, null, kernels);
        }

        /** As it follows the counter's name. */
        public String describe() {
            if (model == null) {
                return Names.of(verdict).replace('_', ' ') + ": " + reason;
            }
            String what = model.quantity().words();
            String range =
                    Figures.ratio(model.leastRatio()) + " to " + Figures.ratio(model.greatestRatio()) + " the " + what;
            String rule = switch (verdict) {
                case EXACT -> "counts " + what + " to within 1%";
                case RATIO ->
                    "counts a steady " + Figures.ratio(model.slope()) + " the " + what
                            + ", whatever the mix of instructions";
                case FOLLOWS ->
                    "counts " + range + ": the error follows "
                            + Words.list(model.follows().stream()
                                    .map(CalibrationFit.Quantity::words)
                                    .toList()) + ", at " + Figures.rough(model.excess()) + " for each";
                default -> "counts " + range + ", by no rule that the kernels show";
            };
            return rule + "; slope " + Figures.rough(model.slope()) + ", offset " + Math.round(model.offset());
        }
    }

    record Estimate(double low, double high) {
        boolean isRange() {
            return Math.round(low) != Math.round(high);
        }
    }

    /** True also if the trace does not name its CPU: the user has then vouched for it. */
    boolean isOf(CounterSetupRow setup) {
        if (cpuId != null && setup.cpuId() != null) {
            return cpuId.equals(setup.cpuId());
        }
        String other = setup.cpu();
        return cpu == null || other == null || cpu.replace(" ", "").equals(other.replace(" ", ""));
    }

    /**
     * Null if the counter was not calibrated, or cannot be corrected.
     *
     * @param readByAcct whether the offset, which is that of acct's own reading, applies
     */
    @Nullable
    Estimate correct(Tally tally, boolean readByAcct) {
        Result result = resultFor(tally.event);
        Model model = result == null ? null : result.model();
        if (result == null || model == null || model.leastRatio() <= 0) {
            return null;
        }
        double count = Math.max(0, tally.total - (readByAcct ? model.offset() * tally.counted : 0));
        if (result.verdict() == Verdict.EXACT || result.verdict() == Verdict.RATIO) {
            return new Estimate(count / model.slope(), count / model.slope());
        }
        Double followed = result.verdict() == Verdict.FOLLOWS ? followed(tally, model) : null;
        if (followed != null) {
            double corrected = Math.max(0, count - model.excess() * followed);
            return new Estimate(corrected, corrected);
        }
        return new Estimate(count / model.greatestRatio(), count / model.leastRatio());
    }

    private @Nullable Result resultFor(CountedEvent event) {
        return results.stream()
                .filter(result -> EventName.find(result.counter(), List.of(event.name())) != null)
                .findFirst()
                .orElse(null);
    }

    /** The region's own count of what the error follows; null unless all of that was counted there. */
    private static @Nullable Double followed(Tally tally, Model model) {
        double sum = 0;
        for (CalibrationFit.Quantity quantity : model.follows()) {
            Tally partner =
                    tally.region.partner(tally.event, event -> CalibrationFit.Quantity.of(event.meaning()) == quantity);
            if (partner == null || !partner.trust().isUsable()) {
                return null;
            }
            sum += partner.total;
        }
        return sum;
    }
}
