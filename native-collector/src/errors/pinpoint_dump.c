#include "pinpoint_dump.h"

#define LOADED_IMAGE (SHT_LOUSER + 7u)
#define SM_TABLE (SHT_LOUSER + 11u)
#define GRID_TABLE (SHT_LOUSER + 12u)
#define WARP_TABLE (SHT_LOUSER + 14u)

enum { SYMBOL_IS_KERNEL = 0x10 };

/* The leading fields of the tables' entries. */
struct sm {
    uint32_t id, unused, exception, has_error_pc;
    uint64_t error_pc;
};

struct warp {
    uint64_t error_pc;
    uint32_t id, valid_lanes, active_lanes, is_broken, has_error_pc, unused;
};

struct grid {
    uint64_t id, context, function, entry;
};

struct search {
    uint64_t address;
    const char *name;
};

static void match(const Elf64_Sym *symbol, const char *name, void *context) {
    struct search *search = context;
    if (symbol->st_other & SYMBOL_IS_KERNEL && search->address - symbol->st_value < symbol->st_size)
        search->name = name;
}

static const char *kernel_at(struct acct_bytes dump, uint64_t address) {
    struct search search = {address, NULL};
    Elf64_Shdr section;
    for (size_t i = 0; !search.name && acct_elf_section(dump, i, &section); i++)
        if (section.sh_type == LOADED_IMAGE)
            acct_elf_functions(acct_elf_content(dump, &section), match, &search);
    return search.name;
}

/* A table of warps links to its block, whose entry starts with the id of its grid. */
static const char *kernel_of_warps(struct acct_bytes dump, const Elf64_Shdr *warps) {
    Elf64_Shdr section;
    uint64_t id;
    if (!acct_elf_section(dump, warps->sh_link, &section) ||
        !acct_elf_entry(dump, &section, warps->sh_info, &id, sizeof id))
        return NULL;
    struct grid grid;
    for (size_t i = 0; acct_elf_section(dump, i, &section); i++)
        for (size_t j = 0; section.sh_type == GRID_TABLE && acct_elf_entry(dump, &section, j, &grid, sizeof grid); j++)
            if (grid.id == id)
                return kernel_at(dump, grid.entry);
    return NULL;
}

/* The instruction may lie in a function that the kernel called. A warp that has ended leaves its fault with its SM. */
static const char *kernel_in_table(struct acct_bytes dump, const Elf64_Shdr *table) {
    struct warp warp;
    for (size_t i = 0; table->sh_type == WARP_TABLE && acct_elf_entry(dump, table, i, &warp, sizeof warp); i++) {
        if (warp.has_error_pc) {
            const char *name = kernel_at(dump, warp.error_pc);
            return name ? name : kernel_of_warps(dump, table);
        }
    }
    struct sm sm;
    for (size_t i = 0; table->sh_type == SM_TABLE && acct_elf_entry(dump, table, i, &sm, sizeof sm); i++)
        if (sm.exception && sm.has_error_pc)
            return kernel_at(dump, sm.error_pc);
    return NULL;
}

const char *acct_faulting_kernel(struct acct_bytes dump) {
    const char *name = NULL;
    Elf64_Shdr section;
    for (size_t i = 0; !name && acct_elf_section(dump, i, &section); i++)
        name = kernel_in_table(dump, &section);
    return name;
}
