/* Reads the sections and symbols of an ELF image, and never past its end. */
#pragma once

#include "../core/common.h"

#include <elf.h>

struct acct_bytes {
    const uint8_t *start;
    size_t size;
};

/* Empty if the file cannot be read. */
struct acct_bytes acct_map_file(const char *path);
void acct_unmap_file(struct acct_bytes file);

/* False past the last section. */
bool acct_elf_section(struct acct_bytes image, size_t index, Elf64_Shdr *section);
struct acct_bytes acct_elf_content(struct acct_bytes image, const Elf64_Shdr *section);

/* Copies the first `size` bytes of a table's entry. False past the last, or if its entries are shorter. */
bool acct_elf_entry(struct acct_bytes image, const Elf64_Shdr *table, size_t index, void *entry, size_t size);

/* Visits the functions that the image defines. */
void acct_elf_functions(struct acct_bytes image, void (*visit)(const Elf64_Sym *, const char *name, void *context),
                        void *context);
