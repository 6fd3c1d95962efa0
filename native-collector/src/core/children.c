/* Leaves a marker for each OpenACC program that this process starts beyond the collector's reach. */
#include "executable.h"
#include "file.h"
#include "process.h"

#include <errno.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool has(char *const environment[], const char *name, const char *part) {
    const char *value = acct_getenv_in(environment, name);
    return value && strstr(value, part);
}

/* Through ACC_PROFLIB alone the collector still writes a file, and that shows what it missed. */
static bool stays_in_run(char *const environment[]) {
    return (has(environment, "LD_PRELOAD", "libacct.so") || has(environment, "ACC_PROFLIB", "libacct.so")) &&
           (has(environment, "ACCT_RUN_ID", "") || has(environment, ACCT_INHERITED_RUN_ID, ""));
}

static void look_at(const char *program, bool search, char *const environment[]) {
    int saved_errno = errno;
    char path[PATH_MAX];
    if (program && (search || strchr(program, '/')) && acct_find_executable(program, path) == 0) {
        bool is_static = acct_is_static(path);
        if ((is_static || !stays_in_run(environment)) && acct_uses_openacc(path))
            acct_file_mark_escape(path, is_static);
    }
    errno = saved_errno;
}

#define STARTER(name, parameters, arguments, search, environment) \
    ACCT_NEXT(name) \
    ACCT_EXPORT int name parameters { \
        look_at(program, search, environment); \
        return next_##name() arguments; \
    }

#define EXEC const char *program, char *const argv[]
#define SPAWN \
    (pid_t * pid, const char *program, const posix_spawn_file_actions_t *actions, const posix_spawnattr_t *attributes, \
     char *const argv[], char *const envp[])

STARTER(execv, (EXEC), (program, argv), false, environ)
STARTER(execvp, (EXEC), (program, argv), true, environ)
STARTER(execve, (EXEC, char *const envp[]), (program, argv, envp), false, envp)
STARTER(execvpe, (EXEC, char *const envp[]), (program, argv, envp), true, envp)
STARTER(posix_spawn, SPAWN, (pid, program, actions, attributes, argv, envp), false, envp)
STARTER(posix_spawnp, SPAWN, (pid, program, actions, attributes, argv, envp), true, envp)
