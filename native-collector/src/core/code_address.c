/* Writes a code address as a module and an offset, so that it can be resolved on another machine. */
#include "record.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_BUILD_ID = 64 };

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
