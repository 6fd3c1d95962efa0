package acct.formats;

import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What became of one item of a {@link Scheduler}.
 *
 * @param damage why there is no result
 */
public record Outcome<I, R>(
        I item, @Nullable R result, @Nullable String damage) implements Serializable {

    /** A task that reports bad input in its outcome, so that the other items go on. */
    public record Contained<C, I, R>(Scheduler.Task<C, I, R> task) implements Scheduler.Task<C, I, Outcome<I, R>> {
        @Override
        public Outcome<I, R> run(C shared, I item) throws IOException {
            try {
                return new Outcome<>(item, task.run(shared, item), null);
            } catch (UncheckedIOException e) {
                return damaged(item, Objects.requireNonNull(e.getCause()));
            } catch (InputException e) {
                return damaged(item, e);
            }
        }

        private Outcome<I, R> damaged(I item, IOException failure) throws IOException {
            if (!(failure instanceof InputException) || StorageException.caused(failure)) {
                throw failure;
            }
            return new Outcome<>(item, null, String.valueOf(failure.getMessage()));
        }
    }
}
