#include "run.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

const char *acct_getenv(const char *name) {
    size_t length = strlen(name);
    for (char **entry = environ; entry && *entry; entry++)
        if (strncmp(*entry, name, length) == 0 && (*entry)[length] == '=')
            return (*entry)[length + 1] ? *entry + length + 1 : NULL;
    return NULL;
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

static int find_rank(void) {
    static const char *const names[] = {"OMPI_COMM_WORLD_RANK", "PMIX_RANK",   "PMI_RANK",
                                        "MV2_COMM_WORLD_RANK",  "PALS_RANKID", "FLUX_TASK_RANK"};
    for (size_t i = 0; i < ACCT_COUNT(names); i++)
        if (number_in(names[i]) >= 0)
            return number_in(names[i]);
    return in_parallel_slurm_step() ? number_in("SLURM_PROCID") : -1;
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
    run->rank = find_rank();
    find_id(run);
    if (!output)
        output = acct_getenv("ACCT_OUTPUT");
    if (!output)
        output = "raw.bin";
    bool absolute = output[0] == '/';
    snprintf(run->output, sizeof run->output, "%s%s%s", absolute ? "" : run->directory, absolute ? "" : "/", output);
}
