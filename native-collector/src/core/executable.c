#include "executable.h"

#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static int check_executable(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || access(path, X_OK) != 0)
        return errno;
    return S_ISDIR(status.st_mode) ? EISDIR : 0;
}

int acct_find_executable(const char *program, char path[PATH_MAX]) {
    snprintf(path, PATH_MAX, "%s", program);
    int error = strchr(program, '/') ? check_executable(path) : ENOENT;
    const char *folders = getenv("PATH") ? getenv("PATH") : "/bin:/usr/bin";
    for (bool more = !strchr(program, '/'); more && error;) {
        int length = (int)strcspn(folders, ":");
        snprintf(path, PATH_MAX, "%.*s%s%s", length, folders, length ? "/" : "", program);
        int found = check_executable(path);
        if (!found || found == EACCES)
            error = found;
        more = folders[length];
        folders += length + 1;
    }
    return error;
}

static int open_elf(const char *path, Elf64_Ehdr *file) {
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (fd < 0 || (pread(fd, file, sizeof *file, 0) == sizeof *file && memcmp(file->e_ident, ELFMAG, SELFMAG) == 0 &&
                   file->e_ident[EI_CLASS] == ELFCLASS64))
        return fd;
    close(fd);
    return -1;
}

bool acct_is_static(const char *path) {
    Elf64_Ehdr file;
    Elf64_Phdr segment;
    int fd = open_elf(path, &file);
    if (fd < 0)
        return false;
    bool lacks_loader = true;
    for (size_t i = 0; lacks_loader && i < file.e_phnum; i++)
        lacks_loader =
            pread(fd, &segment, sizeof segment, (off_t)(file.e_phoff + i * sizeof segment)) == sizeof segment &&
            segment.p_type != PT_INTERP;
    close(fd);
    return lacks_loader;
}

/* Each name is in two parts, lest this very code be taken for an OpenACC program. */
static bool names_entry_point(const char *bytes, size_t size) {
    static const char *const names[][2] = {
        {"GOACC_", "parallel"}, {"GOACC_", "enter"}, {"GOACC_", "data"}, {"__pgi_", "uacc_"}, {"cray_", "acc_"}};
    for (size_t i = 0; i < ACCT_COUNT(names); i++) {
        char name[32];
        const char *volatile start = names[i][0];
        if (memmem(bytes, size, name, (size_t)(stpcpy(stpcpy(name, start), names[i][1]) - name)))
            return true;
    }
    return false;
}

bool acct_uses_openacc(const char *path) {
    Elf64_Ehdr file;
    int fd = open_elf(path, &file);
    if (fd < 0)
        return false;
    size_t size = (size_t)lseek(fd, 0, SEEK_END);
    void *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, fd, 0);
    close(fd);
    if (bytes == MAP_FAILED)
        return false;
    bool found = names_entry_point(bytes, size);
    munmap(bytes, size);
    return found;
}
