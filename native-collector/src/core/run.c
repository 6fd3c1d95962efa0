#include "run.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

const char *acct_getenv_in(char *const environment[], const char *name) {
    size_t length = strlen(name);
    for (char *const *entry = environment; entry && *entry; entry++)
        if (strncmp(*entry, name, length) == 0 && (*entry)[length] == '=')
            return (*entry)[length + 1] ? *entry + length + 1 : NULL;
    return NULL;
}

const char *acct_getenv(const char *name) {
    return acct_getenv_in(environ, name);
}

static int number_in(const char *name) {
    const char *text = acct_getenv(name);
    if (!text)
        return -1;
    char *end;
    long number = strtol(text, &end, 10);
    return *end || number < 0 || number > INT_MAX ? -1 : (int)number;
}

/* Batch scripts and interactive shells have a SLURM_PROCID too, and start many runs under it. */
static bool in_parallel_slurm_step(void) {
    return number_in("SLURM_STEP_ID") >= 0 && number_in("SLURM_STEP_NUM_TASKS") > 1 && !acct_getenv("SLURM_PTY_PORT");
}

/* The innermost launcher comes first. One that gives no size may share its ranks with one that does. */
static void find_rank(struct acct_run *run) {
    static const char *const names[][2] = {
        {"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"}, {"PMIX_RANK", NULL},   {"PMI_RANK", "PMI_SIZE"},
        {"MV2_COMM_WORLD_RANK", "MV2_COMM_WORLD_SIZE"},   {"PALS_RANKID", NULL}, {"FLUX_TASK_RANK", "FLUX_JOB_SIZE"},
        {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS"},
    };
    run->rank = -1;
    for (size_t i = 0; i < ACCT_COUNT(names) - !in_parallel_slurm_step() && run->job_size <= 0; i++) {
        if (run->rank < 0)
            run->rank = number_in(names[i][0]);
        if (run->rank >= 0 && run->rank == number_in(names[i][0]) && names[i][1])
            run->job_size = number_in(names[i][1]);
    }
    if (run->job_size <= run->rank && run->rank < INT_MAX)
        run->job_size = run->rank + 1;
}

/* FNV-1a. A job's name can hold a transport key, which must not reach a file. */
static uint64_t add_to_hash(uint64_t hash, const char *text) {
    do
        hash = (hash ^ (uint8_t)*text) * 0x100000001b3;
    while (*text++);
    return hash;
}

static bool name_after_job(struct acct_run *run) {
    /* The innermost launcher comes first: under mpirun, Slurm's step is that of its daemons. */
    static const char *const launchers[][2] = {
        {"PMIX_NAMESPACE", "OMPI_MCA_orte_precondition_transports"},
        {"OMPI_MCA_ess_base_jobid", "OMPI_MCA_orte_precondition_transports"},
        {"PALS_APID", "PBS_JOBID"},
        {"FLUX_JOB_ID", "FLUX_KVS_NAMESPACE"},
        {"PMI_KVSNAME", "PMI_JOBID"},
        {"SLURM_STEP_ID", "SLURM_JOB_ID"},
    };
    for (size_t i = 0; i < ACCT_COUNT(launchers); i++) {
        const char *job = acct_getenv(launchers[i][0]), *detail = acct_getenv(launchers[i][1]);
        if (job) {
            uint64_t hash = add_to_hash(add_to_hash(0xcbf29ce484222325, job), detail ? detail : "");
            snprintf(run->id, sizeof run->id, "job-%016llx", (unsigned long long)hash);
            return true;
        }
    }
    return false;
}

static void find_id(struct acct_run *run) {
    const char *given = acct_getenv("ACCT_RUN_ID");
    if (!given && run->rank >= 0 && name_after_job(run))
        return;
    if (!given)
        given = acct_getenv(ACCT_INHERITED_RUN_ID);
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    if (given)
        snprintf(run->id, sizeof run->id, "%s", given);
    else if (run->rank >= 0) /* An unknown launcher: the ranks of one host at least share their parent. */
        snprintf(run->id, sizeof run->id, "parent-%s-%d", run->host, (int)getppid());
    else
        snprintf(run->id, sizeof run->id, "%llx%08lx-%x", (long long)now.tv_sec, now.tv_nsec, (unsigned)getpid());
}

void acct_run_describe(struct acct_run *run, const char *output) {
    memset(run, 0, sizeof *run);
    gethostname(run->host, sizeof run->host - 1);
    if (!getcwd(run->directory, sizeof run->directory))
        strcpy(run->directory, ".");
    find_rank(run);
    find_id(run);
    if (!output)
        output = acct_getenv("ACCT_OUTPUT");
    if (!output)
        output = "raw.bin";
    bool absolute = output[0] == '/';
    snprintf(run->output, sizeof run->output, "%s%s%s", absolute ? "" : run->directory, absolute ? "" : "/", output);
}
