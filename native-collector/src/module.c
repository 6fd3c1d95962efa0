#include "module.h"

#include "loader.h"
#include "record.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdio.h>
#include <sys/auxv.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_BUILD_ID = 64, SMALLEST_PAGE = 4096 };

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

static void put_build_id(struct acct_buffer *fields, const struct acct_module *module) {
    for (size_t i = 0; i < module->segment_count; i++) {
        const Elf64_Phdr *segment = &module->segments[i];
        uintptr_t start = module->range.bias + segment->p_vaddr;
        if (segment->p_type != PT_NOTE || !acct_module_holds(module, start, segment->p_memsz, PF_R))
            continue;
        size_t alignment = segment->p_align == 8 ? 8 : 4;
        for (size_t offset = 0; offset + sizeof(Elf64_Nhdr) <= segment->p_memsz;) {
            const Elf64_Nhdr *note = (const Elf64_Nhdr *)(start + offset);
            size_t content = acct_round_up(offset + sizeof *note + note->n_namesz, alignment);
            offset = acct_round_up(content + note->n_descsz, alignment);
            if (offset <= segment->p_memsz && note->n_type == NT_GNU_BUILD_ID && note->n_namesz == 4 &&
                memcmp(note + 1, "GNU", 4) == 0 && note->n_descsz <= MAX_BUILD_ID) {
                acct_put_bytes(fields, (const void *)(start + content), note->n_descsz);
                return;
            }
        }
    }
    acct_put_string(fields, "");
}

/* The loader keeps a relative name as it was given, and the program may have changed its directory before or since. */
static const char *absolute_path(struct acct_thread *thread, const char *name) {
    if (name[0] == '/')
        return name;
    char *path = thread->module_path;
    if (getcwd(path, PATH_MAX)) {
        snprintf(path + strlen(path), PATH_MAX, "/%s", name);
        if (access(path, F_OK) == 0)
            return path;
    }
    snprintf(path, sizeof thread->module_path, "%s/%s", acct_process.run.directory, name);
    return path;
}

static void define(struct acct_thread *thread, const struct acct_module *module) {
    int saved_errno = errno;
    const char *path = module->name[0] ? absolute_path(thread, module->name) : acct_process.program;
    struct stat status = {0};
    stat(module->name[0] ? path : "/proc/self/exe", &status);
    errno = saved_errno;

    thread->modules[thread->module_count++] = module->range;
    struct acct_buffer fields = acct_buffer_over(thread->module_payload, sizeof thread->module_payload);
    acct_put_number(&fields, thread->module_count);
    acct_put_string(&fields, path);
    put_build_id(&fields, module);
    acct_put_number(&fields, (uint64_t)status.st_mtim.tv_sec * 1000000000 + (uint64_t)status.st_mtim.tv_nsec);
    acct_emit(thread, ACCT_RECORD_MODULE, &fields);
}

/* From 1; 0 if the address lies in no module. */
static uint32_t id_of(struct acct_thread *thread, uintptr_t address) {
    for (uint32_t i = 0; i < thread->module_count; i++)
        if (address >= thread->modules[i].start && address < thread->modules[i].end)
            return i + 1;
    struct acct_module module;
    if (!acct_module_find(address, &module))
        return 0;
    if (thread->module_count == ACCT_MAX_MODULES) {
        thread->chunk_full = true;
        return 0;
    }
    define(thread, &module);
    return thread->module_count;
}

void acct_put_code(struct acct_thread *thread, struct acct_buffer *fields, uintptr_t address) {
    uint32_t id = id_of(thread, address);
    acct_put_number(fields, id);
    if (id)
        acct_put_number(fields, address - thread->modules[id - 1].bias);
}
