// Fails in standin_runtime.c; with the argument `routine`, through an error routine.
#include <stdio.h>
#include <stdlib.h>

void acc_set_error_routine(void (*routine)(char *));
void standin_fail(void);

static void report(char *message) {
    puts(message);
    exit(7);
}

int main(int argc, char **argv) {
    if (argv[1][0] == 'r')
        acc_set_error_routine(report);
    standin_fail(); // fails
}
