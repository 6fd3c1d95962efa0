void step(double *u, double *v, int n) {
#pragma acc enter data copyin(u[0 : n], v[0 : n])
    double gain = 1;
    for (int round = 0; round < 2; round++) {
#pragma acc parallel loop present(u) async(1)
        for (int i = 0; i < n; i++)
            u[i] += gain;
#pragma acc wait(1) async(2)
#pragma acc parallel loop present(u, v) async(2)
        for (int i = 0; i < n; i++)
            v[i] = u[i];
#pragma acc wait(2)
    }

#pragma acc update self(v[0 : n])
}
