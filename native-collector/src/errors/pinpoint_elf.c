#include "pinpoint_elf.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct acct_bytes acct_map_file(const char *path) {
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return (struct acct_bytes){0};
    struct stat status;
    void *start = fstat(fd, &status) ? MAP_FAILED : mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, fd, 0);
    close(fd);
    return start == MAP_FAILED ? (struct acct_bytes){0} : (struct acct_bytes){start, (size_t)status.st_size};
}

void acct_unmap_file(struct acct_bytes file) {
    if (file.start)
        munmap((void *)file.start, file.size);
}

static struct acct_bytes part(struct acct_bytes whole, uint64_t offset, uint64_t size) {
    bool fits = whole.start && offset <= whole.size && size <= whole.size - offset;
    return fits ? (struct acct_bytes){whole.start + offset, size} : (struct acct_bytes){0};
}

static bool copy(struct acct_bytes whole, uint64_t offset, void *to, size_t size) {
    const uint8_t *from = part(whole, offset, size).start;
    return from && memcpy(to, from, size);
}

bool acct_elf_section(struct acct_bytes image, size_t index, Elf64_Shdr *section) {
    Elf64_Ehdr header;
    if (!copy(image, 0, &header, sizeof header) || memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 ||
        !copy(image, header.e_shoff, section, sizeof *section))
        return false;
    size_t count = header.e_shnum ? header.e_shnum : section->sh_size; /* A large count is in the first section. */
    return index < count && copy(image, header.e_shoff + index * sizeof *section, section, sizeof *section);
}

struct acct_bytes acct_elf_content(struct acct_bytes image, const Elf64_Shdr *section) {
    return part(image, section->sh_offset, section->sh_size);
}

bool acct_elf_entry(struct acct_bytes image, const Elf64_Shdr *table, size_t index, void *entry, size_t size) {
    return table->sh_entsize >= size && copy(acct_elf_content(image, table), index * table->sh_entsize, entry, size);
}

void acct_elf_functions(struct acct_bytes image, void (*visit)(const Elf64_Sym *, const char *name, void *context),
                        void *context) {
    Elf64_Shdr table, strings;
    for (size_t i = 0; acct_elf_section(image, i, &table); i++) {
        if (table.sh_type != SHT_SYMTAB || !acct_elf_section(image, table.sh_link, &strings))
            continue;
        struct acct_bytes names = acct_elf_content(image, &strings);
        Elf64_Sym symbol;
        for (size_t j = 0; acct_elf_entry(image, &table, j, &symbol, sizeof symbol); j++)
            if (ELF64_ST_TYPE(symbol.st_info) == STT_FUNC && symbol.st_shndx != SHN_UNDEF &&
                symbol.st_name < names.size && !names.start[names.size - 1])
                visit(&symbol, (const char *)names.start + symbol.st_name, context);
    }
}
