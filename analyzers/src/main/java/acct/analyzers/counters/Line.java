package acct.analyzers.counters;

import java.util.List;
import java.util.function.ToDoubleFunction;

/** The straight line that fits some points best, by least squares. */
record Line(double slope, double offset) {

    static <P> Line through(List<P> points, ToDoubleFunction<P> x, ToDoubleFunction<P> y) {
        double meanX = points.stream().mapToDouble(x).average().orElse(0);
        double meanY = points.stream().mapToDouble(y).average().orElse(0);
        double covariance = 0;
        double variance = 0;
        for (P point : points) {
            double dx = x.applyAsDouble(point) - meanX;
            covariance += dx * (y.applyAsDouble(point) - meanY);
            variance += dx * dx;
        }
        double slope = variance == 0 ? 0 : covariance / variance;
        return new Line(slope, meanY - slope * meanX);
    }

    double at(double x) {
        return slope * x + offset;
    }
}
