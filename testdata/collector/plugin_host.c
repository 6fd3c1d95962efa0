/* Has no OpenACC of its own. Loads, runs and unloads each library in turn. */
#include <dlfcn.h>
#include <stdio.h>

int acc_get_num_devices(int type) __attribute__((weak));

int main(int argc, char **argv) {
    if (acc_get_num_devices && acc_get_num_devices(2) != 0)
        return 1;
    for (int i = 1; i < argc; i++) {
        void *library = dlopen(argv[i], RTLD_NOW | RTLD_LOCAL);
        if (!library)
            return 2;
        ((int (*)(void))dlsym(library, "run"))();
        if (dlerror())
            return 3;
        dlclose(library);
    }
    return 0;
}
