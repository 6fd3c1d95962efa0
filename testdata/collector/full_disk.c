/* Preloaded, it makes the disk full at 100,000 bytes. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

int posix_fallocate(int fd, off_t offset, off_t size) {
    return offset + size > 100000 ? ENOSPC : ftruncate(fd, offset + size);
}
