#include "pinpoint.h"

#include "../core/loader.h"
#include "../core/message.h"
#include "errors.h"
#include "pinpoint_dump.h"

#include <errno.h>
#include <link.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

/* Beside the recording, by host and process. */
#define DUMP_NAME(host, pid) "%s.core." host "-" pid

static bool pinpointing;
static char path[sizeof acct_process.run.output + HOST_NAME_MAX + 32];

struct search {
    const char *kernel;
    uintptr_t bias;
    struct acct_backtrace found;
};

/* A kernel has a twin on the host, whose line is known: nvcc's stub, or GCC's fallback, in which `$` is a dot. */
static void match_twin(const Elf64_Sym *symbol, const char *name, void *context) {
    struct search *search = context;
    const char *kernel = search->kernel;
    for (; *kernel && (*kernel == *name || (*kernel == '$' && *name == '.')); kernel++)
        name++;
    if (!*kernel && !*name && search->found.count < ACCT_MAX_BACKTRACE)
        search->found.addresses[search->found.count++] = search->bias + symbol->st_value + 1;
}

static int search_module(struct dl_phdr_info *info, size_t size, void *context) {
    (void)size;
    struct acct_bytes file = acct_map_file(info->dlpi_name[0] ? info->dlpi_name : "/proc/self/exe");
    ((struct search *)context)->bias = info->dlpi_addr;
    acct_elf_functions(file, match_twin, context);
    acct_unmap_file(file);
    return false;
}

static void read_dump(bool last_chance) {
    snprintf(path, sizeof path, DUMP_NAME("%s", "%d"), acct_process.run.output, acct_process.run.host, getpid());
    struct acct_bytes dump = acct_map_file(path);
    struct search search = {.kernel = acct_faulting_kernel(dump)};
    if (search.kernel)
        acct_walk_modules(search_module, &search);
    /* One that names no kernel may still be being written. */
    if (search.kernel || (last_chance && dump.start)) {
        acct_note_error(ACCT_NOTE_KERNEL_FAULT, &search.found,
                        &(struct acct_error_fields){.text_count = 1, .texts = {search.kernel}});
        unlink(path);
    }
    acct_unmap_file(dump);
}

/* A thread of the driver and the program's own race to exit after a fault, so the second waits for the first. */
void acct_pinpoint_look(bool last_chance) {
    enum { PATIENCE_MS = 5000 };
    static atomic_bool looking;
    int saved_errno = errno;
    for (int waited = 0; pinpointing && waited < PATIENCE_MS; waited++) {
        if (!atomic_exchange(&looking, true)) {
            read_dump(last_chance);
            looking = false;
            break;
        }
        usleep(1000);
    }
    errno = saved_errno;
}

bool acct_pinpoints(void) {
    return pinpointing;
}

/* Before the other constructors, which ask acct_pinpoints. */
__attribute__((constructor(101))) static void ask_for_dumps(void) {
    if (!acct_getenv("ACCT_PINPOINT"))
        return;
    acct_process_start();
    snprintf(path, sizeof path, DUMP_NAME("%%h", "%%p"), acct_process.run.output);
    const char *chosen = acct_getenv("CUDA_COREDUMP_FILE");
    if (strchr(acct_process.run.output, '%') || (chosen && strcmp(chosen, path) != 0)) {
        acct_say("ignoring --pinpoint: %s", chosen ? "CUDA_COREDUMP_FILE is set" : "the output's path has a %");
        return;
    }
    acct_set_default("CUDA_COREDUMP_FILE", path);
    acct_set_default("CUDA_ENABLE_COREDUMP_ON_EXCEPTION", "1");
    acct_set_default("CUDA_COREDUMP_GENERATION_FLAGS", "skip_nonrelocated_elf_images,skip_global_memory,"
                                                       "skip_shared_memory,skip_local_memory,skip_constbank_memory,"
                                                       "skip_abort");
    pinpointing = true;
}
