// Runs out of device memory. With an argument it makes do with less; without one a data clause fails.
#include <openacc.h>
#include <stdlib.h>
#include <sys/mman.h>

int main(int argc, char **argv) {
    size_t part = acc_get_property(0, acc_device_nvidia, acc_property_free_memory) / 5;
    char *field = mmap(NULL, 3 * part, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    for (int i = 0; i < 3; i++)
        acc_malloc(part); // holder
    if (argc > 1) {
        void *buffer = acc_malloc(3 * part); // refused
        if (!buffer)
            buffer = acc_malloc(part);
        return buffer ? EXIT_SUCCESS : EXIT_FAILURE;
    }
#pragma acc enter data create(field[0:3 * part]) // fails
}
