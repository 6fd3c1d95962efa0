/* One of each kind of directive. */
#include <stdio.h>

int main(int argc, char **argv) {
    (void)argv;
    static float a[100], b[50];
    int queue = 70000 + argc;
    printf("%p\n", (void *)a);
#pragma acc enter data copyin(a) async(1)
#pragma acc parallel loop present(a) num_gangs(2) vector_length(32) async(queue) wait(1)
    for (int i = 0; i < 100; i++)
        a[i] = 1;
#pragma acc wait(1, 2) async(3)
#pragma acc update self(a [10:20]) async wait(queue)
#pragma acc data copy(b)
    {
#pragma acc serial if (argc > 5)
        b[0] = 2;
    }
#pragma acc wait
#pragma acc exit data copyout(a) finalize
    return a[99] + b[0] == 3 ? 0 : 1;
}
