#include "guarded_file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

/* Within the first 64: growing the table of a threaded process stalls it for tens of milliseconds. */
enum { HIGH_DESCRIPTOR = 60 };

/* Leaves the low numbers to the program, which may count on getting them, or may have closed its standard output. */
static int move_up(int fd) {
    int moved = fcntl(fd, F_DUPFD_CLOEXEC, HIGH_DESCRIPTOR);
    if (moved < 0)
        moved = fcntl(fd, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    close(fd);
    return moved;
}

static bool is_ours(const struct acct_guarded_file *file, int fd) {
    struct stat status;
    return fstat(fd, &status) == 0 && status.st_dev == file->device && status.st_ino == file->inode;
}

void acct_guarded_adopt(struct acct_guarded_file *file, int fd, const char *path) {
    struct stat status = {0};
    fstat(fd, &status);
    *file = (struct acct_guarded_file){path, move_up(fd), status.st_dev, status.st_ino};
}

void acct_guarded_close(struct acct_guarded_file *file) {
    if (file->path && is_ours(file, file->fd))
        close(file->fd);
    file->path = NULL;
}

static bool reopen(struct acct_guarded_file *file) {
    int fd = open(file->path, O_RDWR | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (fd < 0)
        return false;
    if (!is_ours(file, fd)) {
        close(fd);
        return false;
    }
    flock(fd, LOCK_EX | LOCK_NB);
    file->fd = move_up(fd);
    return file->fd >= 0;
}

static bool can_write_up_to(struct acct_guarded_file *file, uint64_t end) {
    struct rlimit limit;
    if (!file->path || (!is_ours(file, file->fd) && !reopen(file)))
        errno = EBADF;
    else if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && end > limit.rlim_cur)
        errno = EFBIG;
    else
        return true;
    return false;
}

bool acct_guarded_write(struct acct_guarded_file *file, const void *bytes, size_t size, uint64_t offset) {
    if (!can_write_up_to(file, offset + size))
        return false;
    for (size_t done = 0; done < size;) {
        ssize_t written = pwrite(file->fd, (const char *)bytes + done, size - done, (off_t)(offset + done));
        if (written <= 0)
            return false;
        done += (size_t)written;
    }
    return true;
}

bool acct_guarded_truncate(struct acct_guarded_file *file, uint64_t length) {
    return can_write_up_to(file, length) && ftruncate(file->fd, (off_t)length) == 0;
}

void *acct_guarded_map(struct acct_guarded_file *file, uint64_t offset, size_t size, struct acct_window *window) {
    if (!can_write_up_to(file, offset + size))
        return NULL;
    do
        errno = posix_fallocate(file->fd, (off_t)offset, (off_t)size);
    while (errno == EINTR);
    if (errno)
        return NULL;
    size_t lead = offset % (size_t)sysconf(_SC_PAGESIZE);
    char *base = mmap(NULL, lead + size, PROT_READ | PROT_WRITE, MAP_SHARED, file->fd, (off_t)(offset - lead));
    if (base == MAP_FAILED)
        return NULL;
    *window = (struct acct_window){base, lead + size};
    return base + lead;
}

void acct_window_unmap(struct acct_window *window) {
    if (window->base)
        munmap(window->base, window->size);
    window->base = NULL;
}

void acct_window_detach(struct acct_window *window) {
    if (window->base)
        mmap(window->base, window->size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0);
}
