#include "module.h"

#include "loader.h"

#include <string.h>
#include <sys/auxv.h>

enum { SMALLEST_PAGE = 4096 };

struct search {
    uintptr_t address;
    struct acct_module *module;
};

bool acct_module_holds(const struct acct_module *module, uintptr_t address, size_t size, unsigned flags) {
    for (size_t i = 0; i < module->segment_count; i++) {
        const Elf64_Phdr *segment = &module->segments[i];
        uintptr_t offset = address - module->range.bias - segment->p_vaddr;
        if (segment->p_type == PT_LOAD && offset < segment->p_memsz && size <= segment->p_memsz - offset)
            return (segment->p_flags & flags) == flags;
    }
    return false;
}

static int visit(struct dl_phdr_info *info, size_t size, void *context) {
    (void)size;
    struct search *search = context;
    struct acct_module module = {{UINTPTR_MAX, 0, info->dlpi_addr}, info->dlpi_name, info->dlpi_phdr, info->dlpi_phnum};
    if (!acct_module_holds(&module, search->address, 1, 0))
        return false;
    for (size_t i = 0; i < module.segment_count; i++) {
        const Elf64_Phdr *segment = &module.segments[i];
        uintptr_t start = module.range.bias + segment->p_vaddr, end = start + segment->p_memsz;
        if (segment->p_type == PT_LOAD && start < module.range.start)
            module.range.start = start;
        if (segment->p_type == PT_LOAD && end > module.range.end)
            module.range.end = end;
    }
    *search->module = module;
    return true;
}

/* The start of glibc's struct dl_find_object, and room for the rest; headers before 2.35 lack it. */
struct found_object {
    uint64_t flags;
    const Elf64_Ehdr *start;
    const void *end;
    const struct link_map *map;
    uint64_t rest[12];
};

/* It takes no lock. dl_iterate_phdr does, and a fork at that moment leaves it locked in the child for good. */
static int (*find_object)(void *address, struct found_object *found);

__attribute__((constructor)) static void look_for_find_object(void) {
    find_object = dlsym(RTLD_NEXT, "_dl_find_object");
    dlerror();
}

/* False if the object does not start with its headers. */
static bool describe(const struct found_object *found, struct dl_phdr_info *info) {
    *info = (struct dl_phdr_info){.dlpi_addr = found->map->l_addr, .dlpi_name = found->map->l_name};
    const Elf64_Ehdr *header = found->start;
    if (!found->map->l_prev && !info->dlpi_name[0]) { /* The executable may be found a segment at a time. */
        info->dlpi_phdr = (const Elf64_Phdr *)getauxval(AT_PHDR);
        info->dlpi_phnum = (Elf64_Half)getauxval(AT_PHNUM);
    } else if (memcmp(header->e_ident, ELFMAG, SELFMAG) == 0 &&
               header->e_phoff + header->e_phnum * sizeof(Elf64_Phdr) <= SMALLEST_PAGE) {
        info->dlpi_phdr = (const Elf64_Phdr *)((const char *)header + header->e_phoff);
        info->dlpi_phnum = header->e_phnum;
    }
    return info->dlpi_phdr;
}

bool acct_module_find(uintptr_t address, struct acct_module *module) {
    struct search search = {address, module};
    struct found_object found;
    struct dl_phdr_info info;
    if (!address || (find_object && find_object((void *)address, &found) != 0))
        return false;
    return (find_object && describe(&found, &info) && visit(&info, sizeof info, &search)) ||
           acct_walk_modules(visit, &search);
}

bool acct_same_module(uintptr_t one, uintptr_t other) {
    struct acct_module module;
    return acct_module_find(one, &module) && acct_module_holds(&module, other, 1, 0);
}

bool acct_in_collector(uintptr_t address) {
    return acct_same_module((uintptr_t)visit, address);
}
