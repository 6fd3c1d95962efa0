#include "spool.h"

#include "run.h"

#include <fcntl.h>
#include <linux/magic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/vfs.h>

/* Network file systems are slow or wrong with shared mappings, and copy-on-write ones raise SIGBUS when full. */
static bool safe_for_mappings(const struct statfs *system) {
    enum { XFS = 0x58465342, OVERLAY = 0x794c7630 };
    return system->f_type == EXT4_SUPER_MAGIC || system->f_type == XFS || system->f_type == TMPFS_MAGIC ||
           system->f_type == OVERLAY;
}

bool acct_spool_needed(int output_fd) {
    struct statfs system;
    return acct_getenv("ACCT_SPOOL") || fstatfs(output_fd, &system) != 0 || !safe_for_mappings(&system);
}

static bool create_in(const char *folder, struct acct_guarded_file *spool) {
    static char path[PATH_MAX];
    if (folder[0] != '/' || snprintf(path, sizeof path, "%s/acct-spool-XXXXXX", folder) >= (int)sizeof path)
        return false;
    int fd = mkostemp(path, O_CLOEXEC);
    if (fd >= 0)
        acct_guarded_adopt(spool, fd, path);
    return fd >= 0;
}

bool acct_spool_create(struct acct_guarded_file *spool) {
    const char *chosen = acct_getenv("ACCT_SPOOL");
    if (chosen)
        return create_in(chosen, spool);
    const char *folders[] = {acct_getenv("TMPDIR"), "/tmp", "/dev/shm"};
    struct statfs system;
    for (size_t i = 0; i < ACCT_COUNT(folders); i++)
        if (folders[i] && statfs(folders[i], &system) == 0 && safe_for_mappings(&system) &&
            create_in(folders[i], spool))
            return true;
    return false;
}
