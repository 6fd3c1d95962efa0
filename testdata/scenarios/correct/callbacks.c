// The program's profiling callbacks run inside a construct's call, before and after its kernel. They are host code.
#include <acc_prof.h>
#include <stdio.h>

static int seen[acc_ev_last];

static void tally(acc_prof_info *about, acc_event_info *event, acc_api_info *api) {
    seen[about->event_type]++;
}

int main(void) {
    int squares[12];
    for (acc_event_t event = acc_ev_device_init_start; event <= acc_ev_compute_construct_end; event++)
        acc_prof_register(event, tally, acc_reg);
    for (int round = 0; round < 2; round++) {
#pragma acc parallel loop copyout(squares)
        for (int i = 0; i < 12; i++)
            squares[i] = i * i;
    }
    printf("%d %d\n", seen[acc_ev_compute_construct_end], squares[3]);
}
