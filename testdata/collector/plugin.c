int run(void) {
#pragma acc wait(QUEUE)
    return 0;
}
