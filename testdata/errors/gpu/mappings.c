// Ways to get the present table wrong; the argument picks one.
#include <string.h>

static int arena[6000];

int main(int argc, char **argv) {
    int *halo = arena, *grid = arena + 500;
    if (strcmp(argv[1], "leaked") == 0) {
#pragma acc enter data copyin(halo[0:1000]) // leaked
#pragma acc enter data create(grid[0:5000]) // overlaps
    } else if (strcmp(argv[1], "ended") == 0) {
#pragma acc enter data copyin(grid[0:5000])     // mapped
#pragma acc exit data delete(grid[0:5000])     // ended
#pragma acc parallel loop present(grid[0:5000]) // misses
        for (int i = 0; i < 5000; i++)
            grid[i] = i;
    } else if (strcmp(argv[1], "short") == 0) {
#pragma acc enter data copyin(grid[0:100]) // short
#pragma acc update self(grid[0:5000])      // longer
    } else {
#pragma acc update device(halo[0:1000]) // never
    }
}
