// Accesses of many sizes and patterns, on static data, and more different calls than the collector's table holds.
#include <openacc.h>

enum { N = 6000 };
static double wide[N];
static float narrow[N];
static char bytes[N];
static int picks[N], total;
static struct __attribute__((packed)) {
    char tag;
    int value;
} packed[N];

int main(void) {
    unsigned state = 1;
#pragma acc data copy(wide, narrow, bytes, picks, packed, total)
    for (int step = 1; step <= 3; step++) {
        for (int i = 0; i < N && step < 3; i++)
            picks[i] = ((state = state * 1103515245 + 12345) >> 8) % N;
#pragma acc update device(picks)
#pragma acc parallel loop
        for (int i = N - 1; i > 0; i -= step)
            wide[i] += wide[i - 1] + bytes[i / 3];
#pragma acc parallel loop
        for (int i = 0; i < N / 2; i++) {
            double gathered = wide[picks[i]];
            narrow[picks[N - 1 - i]] = gathered;
            wide[2 * i] = narrow[i];
            packed[i].value = bytes[picks[i]]++;
#pragma acc atomic
            total += picks[i] & 1;
        }
    }
#pragma acc data create(wide)
    for (int i = 0; i < 4 * N; i++) {
#pragma acc update device(wide[i % 4000:1 + i % 7]) async(i % 3)
        if (i % 1000 == 0)
            acc_wait(i % 3);
    }
#pragma acc wait
}
