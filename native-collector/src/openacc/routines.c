/*
 * The acc_* routines. Other runtimes define them too, some with long queues, so every argument goes on as a whole
 * word, and surplus words do no harm.
 */
#include "../core/runtime.h"
#include "call_record.h"

#define WORDS intptr_t a, intptr_t b, intptr_t c, intptr_t d

typedef intptr_t routine_function(WORDS);

/* acc_async_sync in NVHPC and Clacc */
enum { OTHER_SYNC = -1 };

/* Set while one of libgomp's Fortran wrappers runs, whose call of the C routine comes from inside libgomp. */
static ACCT_THREAD_LOCAL uintptr_t fortran_caller;

/*
 * The signature has a letter for each parameter: h host address, s its size, q the queue that it goes on, w a queue
 * that it waits for, p another word, i another int, - ignored. Then comes the result: =p, =i, =w for an index into
 * the queues of the second parameter, or none.
 */
struct routine {
    struct acct_real real;
    enum acct_entry entry;
    const char *signature;
};

/* The callbacks of other runtimes show everything else. */
static bool orders_queues(enum acct_entry entry) {
    return (entry >= ACCT_ENTRY_ACC_WAIT && entry <= ACCT_ENTRY_ACC_ASYNC_TEST_ALL) ||
           entry == ACCT_ENTRY_ACC_WAIT_ANY || entry == ACCT_ENTRY_ACC_SET_DEFAULT_ASYNC ||
           entry == ACCT_ENTRY_ACC_SET_DEVICE_NUM || entry == ACCT_ENTRY_ACC_GET_CUDA_STREAM ||
           entry == ACCT_ENTRY_ACC_SET_CUDA_STREAM;
}

/* A program's own library may make up for a routine that libgomp lacks; then its calls of libgomp are what counts. */
static bool is_in_runtime(uintptr_t function) {
    enum acct_runtime runtime = acct_runtime();
    return runtime == ACCT_RUNTIME_NONE ? acct_runtime_identify(function) != ACCT_RUNTIME_UNKNOWN
                                        : runtime != ACCT_RUNTIME_GCC;
}

static int64_t recorded_result(char letter, intptr_t result, const struct acct_call *call, const int *queues) {
    if (letter == 'w')
        return (int)result < 0 ? call->async : queues[(int)result];
    return !letter ? 0 : letter == 'i' ? (int)result : result;
}

static intptr_t call_routine(struct routine *routine, uintptr_t caller, WORDS) {
    routine_function *function = acct_real(&routine->real);
    if (!function)
        return 0;
    bool in_libgomp = routine->real.in_libgomp;
    uintptr_t wrapped = fortran_caller;
    if (!(in_libgomp || (orders_queues(routine->entry) && is_in_runtime((uintptr_t)function))) ||
        acct_is_nested(routine->entry, wrapped ? wrapped : caller, &routine->real))
        return function(a, b, c, d);

    intptr_t words[] = {a, b, c, d}, arguments[ACCT_COUNT(words)];
    void *address = NULL;
    size_t size = 0;
    unsigned short kind = 0;
    int wait = 0;
    struct acct_call call = {routine->entry,
                             false,
                             in_libgomp ? ACCT_GOMP_SYNC : OTHER_SYNC,
                             0,
                             0,
                             wrapped ? wrapped : caller,
                             0,
                             &wait,
                             arguments,
                             {0, &address, &size, &kind}};
    const char *letter = routine->signature;
    for (const intptr_t *word = words; *letter && *letter != '='; letter++, word++) {
        if (*letter == 'h') {
            address = (void *)*word;
            call.maps.count = 1;
        } else if (*letter == 's') {
            size = (size_t)*word;
        } else if (*letter == 'q') {
            call.async = (int)*word;
        } else if (*letter == 'w') {
            wait = (int)*word;
            call.wait_count = 1;
        } else if (*letter != '-') {
            arguments[call.argument_count++] = *letter == 'i' ? (int)*word : *word;
        }
    }
    fortran_caller = 0;
    acct_call_begin(&call, &routine->real);
    intptr_t result = function(a, b, c, d);
    acct_call_end(&call, recorded_result(letter[*letter != 0], result, &call, (const int *)b));
    fortran_caller = wrapped;
    return result;
}

static intptr_t call_wrapper(struct acct_real *real, uintptr_t caller, WORDS) {
    routine_function *function = acct_real(real);
    if (!function)
        return 0;
    uintptr_t outer = fortran_caller;
    fortran_caller = caller;
    intptr_t result = function(a, b, c, d);
    fortran_caller = outer;
    return result;
}

#define ROUTINE(symbol, entry, signature) \
    ACCT_EXPORT intptr_t symbol(WORDS) { \
        static struct routine routine = {{.name = #symbol}, ACCT_ENTRY_ACC_##entry, signature}; \
        return call_routine(&routine, ACCT_RETURN_ADDRESS, a, b, c, d); \
    }

#define WRAPPER(symbol) \
    ACCT_EXPORT intptr_t symbol(WORDS) { \
        static struct acct_real real = {.name = #symbol}; \
        return call_wrapper(&real, ACCT_RETURN_ADDRESS, a, b, c, d); \
    }

/* A routine with its Fortran wrapper, or with the three of a data routine. */
#define CONTROL(symbol, entry, signature) ROUTINE(symbol, entry, signature) WRAPPER(symbol##_h_)
#define DATA(symbol, entry, signature) \
    ROUTINE(symbol, entry, signature) WRAPPER(symbol##_32_h_) WRAPPER(symbol##_64_h_) WRAPPER(symbol##_array_h_)

DATA(acc_copyin, COPYIN, "hs")
DATA(acc_copyin_async, COPYIN, "hsq")
DATA(acc_present_or_copyin, COPYIN, "hs")
ROUTINE(acc_pcopyin, COPYIN, "hs")
DATA(acc_create, CREATE, "hs")
DATA(acc_create_async, CREATE, "hsq")
DATA(acc_present_or_create, CREATE, "hs")
ROUTINE(acc_pcreate, CREATE, "hs")
DATA(acc_copyout, COPYOUT, "hs")
DATA(acc_copyout_async, COPYOUT, "hsq")
DATA(acc_copyout_finalize, COPYOUT_FINALIZE, "hs")
DATA(acc_copyout_finalize_async, COPYOUT_FINALIZE, "hsq")
DATA(acc_delete, DELETE, "hs")
DATA(acc_delete_async, DELETE, "hsq")
DATA(acc_delete_finalize, DELETE_FINALIZE, "hs")
DATA(acc_delete_finalize_async, DELETE_FINALIZE, "hsq")
DATA(acc_update_device, UPDATE_DEVICE, "hs")
DATA(acc_update_device_async, UPDATE_DEVICE, "hsq")
DATA(acc_update_self, UPDATE_SELF, "hs")
DATA(acc_update_self_async, UPDATE_SELF, "hsq")
DATA(acc_is_present, IS_PRESENT, "hs=i")
ROUTINE(acc_memcpy_to_device, MEMCPY_TO_DEVICE, "phs")
ROUTINE(acc_memcpy_to_device_async, MEMCPY_TO_DEVICE, "phsq")
ROUTINE(acc_memcpy_from_device, MEMCPY_FROM_DEVICE, "hps")
ROUTINE(acc_memcpy_from_device_async, MEMCPY_FROM_DEVICE, "hpsq")
ROUTINE(acc_memcpy_device, MEMCPY_DEVICE, "ppp")
ROUTINE(acc_memcpy_device_async, MEMCPY_DEVICE, "pppq")
ROUTINE(acc_malloc, MALLOC, "p=p")
ROUTINE(acc_free, FREE, "p")
ROUTINE(acc_map_data, MAP_DATA, "hps")
ROUTINE(acc_unmap_data, UNMAP_DATA, "h")
ROUTINE(acc_deviceptr, DEVICEPTR, "h=p")
ROUTINE(acc_attach, ATTACH, "h")
ROUTINE(acc_attach_async, ATTACH, "hq")
ROUTINE(acc_detach, DETACH, "h")
ROUTINE(acc_detach_async, DETACH, "hq")
ROUTINE(acc_detach_finalize, DETACH_FINALIZE, "h")
ROUTINE(acc_detach_finalize_async, DETACH_FINALIZE, "hq")
CONTROL(acc_wait, WAIT, "w")
CONTROL(acc_wait_async, WAIT, "wq")
ROUTINE(acc_async_wait, WAIT, "w")
CONTROL(acc_wait_all, WAIT_ALL, "")
CONTROL(acc_wait_all_async, WAIT_ALL, "q")
ROUTINE(acc_async_wait_all, WAIT_ALL, "")
CONTROL(acc_async_test, ASYNC_TEST, "w=i")
CONTROL(acc_async_test_all, ASYNC_TEST_ALL, "=i")
ROUTINE(acc_wait_device, WAIT, "wi")
ROUTINE(acc_wait_device_async, WAIT, "wqi")
ROUTINE(acc_wait_all_device, WAIT_ALL, "i")
ROUTINE(acc_wait_all_device_async, WAIT_ALL, "qi")
ROUTINE(acc_async_test_device, ASYNC_TEST, "wi=i")
ROUTINE(acc_async_test_all_device, ASYNC_TEST_ALL, "i=i")
ROUTINE(acc_wait_any, WAIT_ANY, "--=w")
ROUTINE(acc_wait_any_device, WAIT_ANY, "--i=w")
ROUTINE(acc_set_default_async, SET_DEFAULT_ASYNC, "q")
CONTROL(acc_init, INIT, "i")
CONTROL(acc_shutdown, SHUTDOWN, "i")
CONTROL(acc_set_device_type, SET_DEVICE_TYPE, "i")
CONTROL(acc_set_device_num, SET_DEVICE_NUM, "ii")
CONTROL(acc_get_num_devices, GET_NUM_DEVICES, "i=i")
CONTROL(acc_get_device_type, GET_DEVICE_TYPE, "=i")
ROUTINE(acc_get_cuda_stream, GET_CUDA_STREAM, "q")
ROUTINE(acc_set_cuda_stream, SET_CUDA_STREAM, "q-")
