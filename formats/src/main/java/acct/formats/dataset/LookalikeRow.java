package acct.formats.dataset;

import org.jspecify.annotations.Nullable;

public record LookalikeRow(
        @Doc("its file") String file,
        @Doc("its line") int line,
        @Doc("the enclosing function") @Nullable String function,
        @Doc("why it is no directive") String problem,
        @Doc("what was probably meant") String correction,
        @Doc("as in `sites`") @Nullable String ignoredChecks) {}
