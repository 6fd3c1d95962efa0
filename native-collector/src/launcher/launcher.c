/* acct-record: sets up the environment for libacct.so, then becomes the program. */
#include "../core/executable.h"
#include "../core/file_names.h"
#include "../counters/interval.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <getopt.h>
#include <libgen.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { BAD_USAGE = 2, CANNOT_RUN = 126, NOT_FOUND = 127 };

static const char help[] = "Usage: acct record [OPTION...] [--] PROGRAM [ARGUMENT...]\n"
                           "\n"
                           "Runs an unmodified program and records its OpenACC operations. Exits with the\n"
                           "program's status. Compile with -g to get source lines.\n"
                           "\n"
                           "  -o, --output FILE   where to record (default: raw.bin). MPI ranks and child\n"
                           "                      processes write files beside it, such as raw.0.bin.\n"
                           "                      The previous run is kept as FILE.old.\n"
                           "  --counters LIST     also count these, such as cycles,page-faults\n"
                           "  --interval DURATION also read the counters this often, such as 10ms\n"
                           "  --device-times      also time each kernel and copy on an NVIDIA GPU\n"
                           "  --pinpoint          if a GPU kernel faults, ask the driver which one\n"
                           "  -h, --help          show this help\n"
                           "\n"
                           "Examples:\n"
                           "  acct record -- ./app input.dat\n"
                           "  acct record -- mpirun -n 4 ./app\n"
                           "  srun acct record -- ./app\n"
                           "\n"
                           "Then run `acct analyze`.\n";

__attribute__((noreturn, format(printf, 2, 3))) static void fail(int status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("acct record: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    _exit(status);
}

static void find_library(char library[PATH_MAX]) {
    char self[PATH_MAX] = "", candidate[2 * PATH_MAX];
    if (readlink("/proc/self/exe", self, sizeof self - 1) < 0)
        fail(CANNOT_RUN, "cannot read /proc/self/exe: %s", strerror(errno));
    const char *folder = dirname(self), *places[] = {"libacct.so", "../lib/libacct.so"};
    for (size_t i = 0; i < ACCT_COUNT(places); i++) {
        snprintf(candidate, sizeof candidate, "%s/%s", folder, places[i]);
        if (realpath(candidate, library))
            return;
    }
    fail(CANNOT_RUN, "libacct.so is neither in %s nor in ../lib; run make in native-collector", folder);
}

/* Ours comes last, since a sanitizer's runtime must be the first library. */
static void add_to_list(const char *name, char separator, const char *item) {
    const char *old = acct_getenv(name);
    char *joined = NULL;
    if (old && asprintf(&joined, "%s%c%s", old, separator, item) < 0)
        fail(CANNOT_RUN, "out of memory");
    setenv(name, old ? joined : item, true);
    free(joined);
}

static void load_collector(void) {
    char library[PATH_MAX];
    find_library(library);
    const char *name = library;
    if (strpbrk(library, ":;"))
        fail(CANNOT_RUN, "the loader cannot take a path with ':' or ';'; move %s", library);
    if (strchr(library, ' ')) { /* LD_PRELOAD splits at spaces, but the search path does not. */
        name = "libacct.so";
        add_to_list("LD_LIBRARY_PATH", ':', dirname(library));
    }
    add_to_list("LD_PRELOAD", ':', name);
    add_to_list("ACC_PROFLIB", ';', name);
    /* AddressSanitizer refuses to start behind a preloaded library, though ours replaces no allocator. */
    add_to_list("ASAN_OPTIONS", ':', "verify_asan_link_order=0");
}

static enum acct_occupant rotate_if_old(const struct acct_run *run, const char *path, uint64_t needed_flags) {
    int fd = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY);
    if (fd < 0)
        return errno == ENOENT ? ACCT_EMPTY : ACCT_UNREADABLE;
    struct acct_header header;
    enum acct_occupant occupant = acct_inspect(fd, run, &header);
    if (occupant == ACCT_OTHER_RUN && (header.identity.flags & needed_flags) == needed_flags && !acct_rotate(path))
        fail(BAD_USAGE, "cannot keep the previous run as %s.old: %s; move it or choose another name with -o", path,
             strerror(errno));
    close(fd);
    return occupant;
}

/* For raw.bin: raw.TAG.bin, where the tag has no dot and ends in a digit. */
static bool is_sibling_name(const char *candidate, const char *name) {
    const char *extension = acct_extension(name);
    size_t stem_length = (size_t)(extension - name);
    if (strncmp(candidate, name, stem_length) != 0 || candidate[stem_length] != '.')
        return false;
    const char *tag_end = strchrnul(candidate + stem_length + 1, '.');
    return isdigit((unsigned char)tag_end[-1]) && strcmp(tag_end, extension) == 0;
}

/* Done before the program starts, so that a run with no events is not taken for the previous one. */
static void rotate_previous_run(const struct acct_run *run) {
    enum acct_occupant occupant = rotate_if_old(run, run->output, 0);
    if (occupant == ACCT_FOREIGN || occupant == ACCT_IN_USE)
        fail(BAD_USAGE, "%s %s; choose another name with -o", run->output,
             occupant == ACCT_FOREIGN ? "exists and is not a recording" : "is being written by another run");

    const char *name = strrchr(run->output, '/') + 1;
    size_t folder_length = (size_t)(name - run->output);
    char path[sizeof run->output + NAME_MAX + 1];
    snprintf(path, sizeof path, "%.*s", (int)folder_length, run->output);
    DIR *folder = opendir(path);
    for (struct dirent *entry; folder && (entry = readdir(folder));) {
        if (is_sibling_name(entry->d_name, name)) {
            strcpy(path + folder_length, entry->d_name);
            if (rotate_if_old(run, path, ACCT_FLAG_SIBLING) == ACCT_EMPTY)
                unlink(path);
        }
    }
    if (folder)
        closedir(folder);
}

/* A rank touches only its own file. That stays empty if the rank is killed early, or never loads the collector. */
static void reserve_rank_file(const struct acct_run *run) {
    static struct acct_claim own;
    acct_choose_name(run, ACCT_OWN_NAME, &own);
    rotate_if_old(run, own.path, 0);
    close(open(own.path, O_WRONLY | O_CREAT | O_EXCL, 0666));
}

/* So that raw.acct is not taken for this run's dataset if there turns out to be no raw.bin. */
static void supersede_dataset(const struct acct_run *run) {
    char path[sizeof run->output + 32];
    const char *extension = acct_extension(run->output);
    int length = (int)(strcmp(extension, ".bin") == 0 ? (size_t)(extension - run->output) : strlen(run->output));
    snprintf(path, sizeof path, "%.*s.acct/_manifest.json", length, run->output);
    if (access(path, F_OK) == 0) {
        strcpy(strrchr(path, '/'), "/_superseded");
        close(open(path, O_WRONLY | O_CREAT | O_EXCL, 0666));
    }
}

__attribute__((noreturn)) static void fail_to_run(const char *program, int error) {
    if (error == ENOENT && !strchr(program, '/') && access(program, X_OK) == 0)
        fail(NOT_FOUND, "cannot run %s: it is not on the PATH; did you mean ./%s?", program, program);
    fail(error == ENOENT ? NOT_FOUND : CANNOT_RUN, "cannot run %s: %s", program, strerror(error));
}

enum { COUNTERS = UCHAR_MAX + 1, INTERVAL, PINPOINT, DEVICE_TIMES };

static const char *missing_value(int option) {
    return option == COUNTERS   ? "--counters needs a list of counters"
           : option == INTERVAL ? "--interval needs a duration"
                                : "-o needs a file name";
}

/* Returns the output, or null if none was given. */
static const char *parse_options(int argc, char **argv) {
    static const struct option options[] = {{"output", required_argument, NULL, 'o'},
                                            {"counters", required_argument, NULL, COUNTERS},
                                            {"interval", required_argument, NULL, INTERVAL},
                                            {"pinpoint", no_argument, NULL, PINPOINT},
                                            {"device-times", no_argument, NULL, DEVICE_TIMES},
                                            {"help", no_argument, NULL, 'h'},
                                            {0}};
    const char *output = NULL;
    for (int option; (option = getopt_long(argc, argv, "+:o:h", options, NULL)) != -1;) {
        if (option == 'h') {
            fputs(help, stdout);
            exit(0);
        }
        if (option == '?' && optopt && optopt <= UCHAR_MAX)
            fail(BAD_USAGE, "unknown option -%c; see acct record --help", optopt);
        if (option == '?')
            fail(BAD_USAGE, "unknown option %s; see acct record --help", argv[optind - 1]);
        if (option == ':' || (option < PINPOINT && !optarg[0]))
            fail(BAD_USAGE, "%s; see acct record --help", missing_value(option == ':' ? optopt : option));
        if (option == INTERVAL && !acct_interval_of(optarg))
            fail(BAD_USAGE, "--interval cannot be %s; " ACCT_INTERVAL_ADVICE, optarg);
        if (option >= PINPOINT)
            setenv(option == PINPOINT ? "ACCT_PINPOINT" : "ACCT_DEVICE_TIMES", "1", true);
        else if (option == 'o')
            output = optarg;
        else
            setenv(option == COUNTERS ? "ACCT_COUNTERS" : "ACCT_INTERVAL", optarg, true);
    }
    if (optind >= argc)
        fail(BAD_USAGE, "name a program to run, as in: acct record -- ./app");
    return output;
}

int main(int argc, char **argv) {
    const char *output = parse_options(argc, argv), *program = argv[optind];
    char path[PATH_MAX];
    /* Ahead of execvp, so that a typo does not cost the previous run. */
    int error = acct_find_executable(program, path);
    if (error)
        fail_to_run(program, error);
    if (acct_is_static(path))
        fprintf(stderr, "acct record: %s is statically linked, so it cannot be recorded; link it without -static\n",
                program);
    load_collector();

    static struct acct_run run;
    unsetenv(ACCT_INHERITED_RUN_ID);
    acct_run_describe(&run, output);
    if (run.rank < 0)
        rotate_previous_run(&run);
    else
        reserve_rank_file(&run);
    if (run.rank <= 0)
        supersede_dataset(&run);
    setenv("ACCT_OUTPUT", run.output, true);
    setenv("ACCT_RUN_ID", run.id, true);
    execvp(program, argv + optind);
    fail_to_run(program, errno);
}
