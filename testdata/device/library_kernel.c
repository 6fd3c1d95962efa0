// A library's kernel reads mapped data on a stream of its own. With an argument, the program first waits for the queue
// that writes the data; without one, the two race.
#include <stdio.h>

enum { N = 1 << 18 };
static float samples[N], squares[N];

void square_all(const float *from, float *to, int count);

int main(int argc, char **argv) {
#pragma acc enter data create(samples, squares)
#pragma acc parallel loop present(samples) async(2) // writer
    for (int i = 0; i < N; i++)
        samples[i] = i % 100;
    if (argc > 1) {
#pragma acc wait(2)
    }
#pragma acc host_data use_device(samples, squares)
    square_all(samples, squares, N); // reader
#pragma acc exit data copyout(squares) delete(samples) wait(2)
    printf("%g\n", squares[N - 1]);
}
