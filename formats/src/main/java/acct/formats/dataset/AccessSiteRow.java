package acct.formats.dataset;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

public record AccessSiteRow(
        @Doc("the process") int process,
        @Doc("the site's number in that process, from 0") int accessSite,
        @Doc("its file") @Nullable String file,
        @Doc("its line") @Nullable Integer line,
        @Doc("the enclosing function") @Nullable String function,

        @Doc("the MPI routine; NULL for a load or a store") @Nullable
        String routine)
        implements Serializable {}
