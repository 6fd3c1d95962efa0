#include "file_names.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_ATTEMPTS = 10000, TAKEN = -2 };

const char *acct_extension(const char *path) {
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path, *dot = strrchr(name, '.');
    return dot && dot != name ? dot : name + strlen(name);
}

/* False unless the file is empty or a recording. */
static bool read_header(int fd, struct acct_header *header) {
    struct stat status;
    memset(header, 0, sizeof *header);
    if (fstat(fd, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    return pread(fd, header, sizeof *header, 0) == 0 || header->state.magic == ACCT_FILE_MAGIC;
}

enum acct_occupant acct_inspect(int fd, const struct acct_run *run, struct acct_header *header) {
    /* Some cluster file systems have no locks; there the run id alone decides. */
    bool in_use = flock(fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    if (!read_header(fd, header))
        return ACCT_FOREIGN;
    if (in_use)
        return ACCT_IN_USE;
    if (!header->state.magic)
        return ACCT_EMPTY;
    return strncmp(header->identity.run_id, run->id, sizeof run->id) == 0 ? ACCT_SAME_RUN : ACCT_OTHER_RUN;
}

bool acct_rotate(const char *path) {
    char old[PATH_MAX];
    if (snprintf(old, sizeof old, "%s.old", path) >= (int)sizeof old) {
        errno = ENAMETOOLONG;
        return false;
    }
    int fd = open(old, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    bool replaceable = fd < 0 && errno == ENOENT;
    if (fd >= 0) {
        struct acct_header header;
        replaceable = read_header(fd, &header);
        close(fd);
        errno = EEXIST;
    }
    return replaceable && rename(path, old) == 0;
}

static bool still_named(int fd, const char *path) {
    struct stat opened, named;
    return fstat(fd, &opened) == 0 && stat(path, &named) == 0 && opened.st_ino == named.st_ino;
}

static int claim_path(const struct acct_run *run, struct acct_claim *claim) {
    for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        int fd = open(claim->path, O_RDWR | O_CREAT | O_CLOEXEC | O_NONBLOCK | O_NOCTTY, 0666);
        if (fd < 0)
            return -1;
        struct acct_header header;
        enum acct_occupant occupant = acct_inspect(fd, run, &header);
        bool current = still_named(fd, claim->path); /* Another process may have rotated it since the open. */
        /* A rank that was idle in an earlier step of this run may have events in a later one. */
        bool idle = occupant == ACCT_SAME_RUN && header.identity.flags & ACCT_FLAG_IDLE;
        if (current && (occupant == ACCT_EMPTY || (idle && ftruncate(fd, 0) == 0)))
            return fd;
        bool retry = !current || (occupant == ACCT_OTHER_RUN && acct_rotate(claim->path));
        int error = errno;
        close(fd);
        errno = error;
        claim->foreign = occupant == ACCT_FOREIGN;
        if (!retry)
            return occupant == ACCT_SAME_RUN || occupant == ACCT_IN_USE ? TAKEN : -1;
    }
    return TAKEN;
}

void acct_choose_name(const struct acct_run *run, int choice, struct acct_claim *claim) {
    char tag[HOST_NAME_MAX + 32] = "";
    int host_length = (int)strcspn(run->host, "./");
    if (choice > ACCT_PID_NAME)
        snprintf(tag, sizeof tag, ".%.*s-%d-%d", host_length, run->host, (int)getpid(), choice);
    else if (choice == ACCT_PID_NAME)
        snprintf(tag, sizeof tag, ".%.*s-%d", host_length, run->host, (int)getpid());
    else if (run->rank >= 0)
        snprintf(tag, sizeof tag, ".%d", run->rank);
    const char *extension = acct_extension(run->output);
    snprintf(claim->path, sizeof claim->path, "%.*s%s%s", (int)(extension - run->output), run->output, tag, extension);
    claim->sibling = tag[0];
}

int acct_claim(const struct acct_run *run, enum acct_name first, enum acct_name last, struct acct_claim *claim) {
    claim->foreign = false;
    for (int choice = first; choice <= (int)last; choice++) {
        acct_choose_name(run, choice, claim);
        int fd = claim_path(run, claim);
        if (fd != TAKEN)
            return fd;
    }
    errno = EEXIST;
    return -1;
}
