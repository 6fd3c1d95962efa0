// Data is used under another name than it was created with.
static double a[999], b[999];

int main(void) {
    double *field = a;
#pragma acc enter data create(a, b) // b a
#pragma acc parallel loop present(field[0:999], b) async(1) // field b
    for (int i = 0; i < 999; i++)
        field[i] = b[i];
#pragma acc update self(field[0:999]) // field
#pragma acc wait
}
