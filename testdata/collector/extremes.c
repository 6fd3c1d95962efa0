/* Calls that are larger than the collector's bounds, or that carry a value in place of an address. */
#include <stddef.h>

#define TEN(n) n##0, n##1, n##2, n##3, n##4, n##5, n##6, n##7, n##8, n##9
#define SEVENTY TEN(1), TEN(2), TEN(3), TEN(4), TEN(5), TEN(6), TEN(7)

enum { MAPS = 5000, TO = 1, FIRSTPRIVATE_INT = 13 };

void GOACC_enter_data(int flags, size_t count, void **addresses, size_t *sizes, unsigned short *kinds, int async,
                      int wait_count, ...);

static char bytes[MAPS];
static void *addresses[MAPS];
static size_t sizes[MAPS];
static unsigned short kinds[MAPS];

int main(void) {
#pragma acc parallel num_gangs(1) async(1) wait(SEVENTY)
    bytes[0] = 1;
#pragma acc update self(bytes) async(2) wait(SEVENTY)
#pragma acc wait(SEVENTY) async(3)
    for (int i = 0; i < MAPS; i++) {
        addresses[i] = i ? bytes + i : (void *)0x5ec4e7;
        sizes[i] = 1;
        kinds[i] = i ? TO : FIRSTPRIVATE_INT;
    }
    GOACC_enter_data(-1, MAPS, addresses, sizes, kinds, -2, 0);
    return 0;
}
