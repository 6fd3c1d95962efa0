/* Takes libgomp's place, and prints each queue that it is asked to wait for as "async<-queue". */
#include <stdarg.h>
#include <stdio.h>

static void print_waits(int async, int count, va_list *queues) {
    while (count--)
        printf("%d<-%d\n", async, va_arg(*queues, int));
}

void GOACC_parallel_keyed(int flags, void *kernel, size_t count, void *addresses, void *sizes, void *kinds, ...) {
    va_list tags;
    va_start(tags, kinds);
    int async = -2;
    for (unsigned tag; (tag = va_arg(tags, unsigned));) {
        if (tag >> 28 == 2)
            async = tag & 0xffff;
        else if (tag >> 28 == 3)
            print_waits(async, tag & 0xffff, &tags);
        else
            print_waits(0, __builtin_popcount(tag & 0xffff), &tags);
    }
    va_end(tags);
}

void GOACC_update(int flags, size_t count, void *addresses, void *sizes, void *kinds, int async, int wait_count, ...) {
    va_list queues;
    va_start(queues, wait_count);
    print_waits(async, wait_count, &queues);
    va_end(queues);
}

void GOACC_wait(int async, int wait_count, ...) {
    va_list queues;
    va_start(queues, wait_count);
    print_waits(async, wait_count, &queues);
    va_end(queues);
}
