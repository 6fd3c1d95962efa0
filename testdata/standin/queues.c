/*
 * Turns the int queues and the constants of GCC's headers into the vendor's, before the collector sees the call. These
 * compile to jumps, so the program stays the caller.
 */
#include "standin.h"

void acc_wait(long queue);
void acc_wait_async(long queue, long async);
void acc_wait_all(void);
void acc_wait_all_async(long async);
int acc_async_test(long queue);
int acc_async_test_all(void);

/* The C routine and its Fortran form, which takes references. */
#define BOTH(name, PARAMETER, VALUE) \
    void __wrap_acc_wait##name(PARAMETER queue) { \
        acc_wait(queue_from_gcc(VALUE queue)); \
    } \
    void __wrap_acc_wait_async##name(PARAMETER queue, PARAMETER async) { \
        acc_wait_async(queue_from_gcc(VALUE queue), queue_from_gcc(VALUE async)); \
    } \
    void __wrap_acc_wait_all##name(void) { \
        acc_wait_all(); \
    } \
    void __wrap_acc_wait_all_async##name(PARAMETER async) { \
        acc_wait_all_async(queue_from_gcc(VALUE async)); \
    } \
    int __wrap_acc_async_test##name(PARAMETER queue) { \
        return acc_async_test(queue_from_gcc(VALUE queue)); \
    } \
    int __wrap_acc_async_test_all##name(void) { \
        return acc_async_test_all(); \
    }

BOTH(, int, )
BOTH(_h_, const int *, *)
