// Directives in the positions for which NVHPC reports a neighbouring line.
enum { N = 64 };
static double a[N];

// The runtime reports the next token, a closing brace.
static void prepare(void) {
    a[0] = 1;
#pragma acc enter data copyin(a)
    // A comment,
    // and another.
}

// It reports the lines that open the blocks.
static void solve(int first) {
    if (first) {
#pragma acc parallel loop present(a)
        for (int i = 0; i < N; i++) a[i] = 2;
    } else {
#pragma acc parallel loop present(a)
        for (int i = 0; i < N; i++) a[i] += 3;
    }
}

static void scale(void) {
#pragma acc parallel loop present(a)
    for (int i = 0; i < N; i++) a[i] *= 2;
}

static void release(void) {
#pragma acc exit data copyout(a)
    a[0] -= 10;
}

int main(void) {
    prepare();
    solve(1);
    solve(0);
    scale();
    release();
    return a[0] != 0;
}
