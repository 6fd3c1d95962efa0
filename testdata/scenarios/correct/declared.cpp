// Variables in `declare` are on the device without a clause, in any scope. Others of the same names are not.
#include <cstdio>

static int weights[8];
#pragma acc declare create(weights)

namespace model {
float levels[8];
#pragma acc declare device_resident(levels)
}

int shifts[8], linked[8];
#pragma acc declare link(linked)

static void add_shifts(float *out) {
    static float kept[8];
#pragma acc declare create(kept)
    int shifts[8] = {1};
#pragma acc declare copyin(shifts)
#pragma acc parallel loop
    for (int i = 0; i < 8; i++)
        kept[i] = model::levels[i] + shifts[i];
#pragma acc parallel loop copyout(out[0:8])
    for (int i = 0; i < 8; i++)
        out[i] = kept[i];
}

int main() {
    float out[8];
    for (int i = 0; i < 8; i++)
        weights[i] = shifts[i] = linked[i] = i;
#pragma acc update device(weights)
#pragma acc parallel loop copyin(shifts, linked)
    for (int i = 0; i < 8; i++)
        model::levels[i] = weights[i] + shifts[i] + linked[i];
    add_shifts(out);
    std::printf("%g\n", out[1]);
}
