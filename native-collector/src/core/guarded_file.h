/* A file that the collector keeps open inside a program that may close or reuse any descriptor. */
#pragma once

#include "common.h"

#include <sys/types.h>

struct acct_guarded_file {
    const char *path; /* null while closed */
    int fd;
    dev_t device;
    ino_t inode;
};

struct acct_window {
    void *base;
    size_t size;
};

void acct_guarded_adopt(struct acct_guarded_file *file, int fd, const char *path);
void acct_guarded_close(struct acct_guarded_file *file);

/* These fail with errno set: EBADF if the file is gone, and EFBIG where the kernel would raise SIGXFSZ. */
bool acct_guarded_write(struct acct_guarded_file *file, const void *bytes, size_t size, uint64_t offset);
bool acct_guarded_truncate(struct acct_guarded_file *file, uint64_t length);
/* Reserves the blocks first, so that a full disk cannot raise SIGBUS later. */
void *acct_guarded_map(struct acct_guarded_file *file, uint64_t offset, size_t size, struct acct_window *window);

void acct_window_unmap(struct acct_window *window);

/* Puts private memory in its place, for code that is about to write there. */
void acct_window_detach(struct acct_window *window);
