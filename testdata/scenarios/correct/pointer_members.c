// GCC maps a pointer member along with the section that it points to, so the member is present.
#include <stdio.h>
#include <stdlib.h>

struct row {
    float *from, *to;
    int length;
};

static void scale(struct row *row) {
#pragma acc parallel loop present(row->from, row->to)
    for (int i = 0; i < 16; i++)
        row->to[i] = 2 * row->from[i];
}

int main(void) {
    struct row row = {calloc(16, sizeof(float)), calloc(16, sizeof(float)), 16};
#pragma acc data copyin(row.from[0:16]) copyout(row.to[0:16])
    {
#pragma acc parallel loop present(row.from, row.to)
        for (int i = 0; i < 16; i++)
            row.to[i] = row.from[i];
    }
#pragma acc enter data copyin(row.length, row.from[0:16]) create(row.to[0:16])
    scale(&row);
#pragma acc exit data copyout(row.to[0:16]) delete(row.length, row.from[0:16])
    printf("%g\n", row.to[1]);
}
