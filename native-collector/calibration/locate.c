/* Prints where the collector, which must be preloaded, finds libcupti or libpapi. `acct doctor` runs this. */
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

int main(int argc, char **argv) {
    int is_papi = argc > 1 && strcmp(argv[1], "papi") == 0;
    void *(*papi_library)(void) = dlsym(RTLD_DEFAULT, "acct_papi_library");
    /* The driver makes this call when a program first uses it. */
    int (*load_cupti)(void) = dlsym(RTLD_DEFAULT, "InitializeInjection");
    void *(*cupti_function)(const char *) = dlsym(RTLD_DEFAULT, "acct_gpu_counters_function");
    void *function = NULL, *library = is_papi && papi_library ? papi_library() : NULL;
    if (library)
        function = dlsym(library, "PAPI_library_init");
    else if (!is_papi && load_cupti && cupti_function && load_cupti())
        function = cupti_function("cuptiGetVersion");
    Dl_info found;
    if (!function || !dladdr(function, &found))
        return 1;
    puts(found.dli_fname);
}
