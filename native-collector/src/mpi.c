/*
 * Stands in front of MPI's C and Fortran routines. A call is written down after it has succeeded, so that only handles
 * that MPI has accepted are asked about.
 *
 * Letters in a signature:
 *   s n t    the buffer that is sent, its count and its type     R N T    the same for the one received into
 *   d D      the destination and the source                      o        the root
 *   c        the communicator                                    q        the request that it starts
 *   w k      the requests that it may complete, and their count  f        a flag that says that `v` is complete
 * A buffer without its own count and type shares the other's. A collective's traits say what only the root does
 * (s, R), whether it broadcasts (b), and which buffers hold a block for each rank (< for the sent one, > for the
 * other).
 */
#include "mpi_calls.h"

#include "accesses.h"
#include "call.h"
#include "observer.h"
#include "runtime.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>

#define WORDS \
    intptr_t a, intptr_t b, intptr_t c, intptr_t d, intptr_t e, intptr_t f, intptr_t g, intptr_t h, intptr_t i, \
        intptr_t j, intptr_t k, intptr_t l, intptr_t m
#define PASS(w) w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7], w[8], w[9], w[10], w[11], w[12]

/* Stored in raw files. */
enum { WRITES = 1, MAY_BE_SHORTER = 2, HAS_GAPS = 4, UNKNOWN_BUFFERS = 8, IN_PLACE = 16 };

enum { FEW_REQUESTS = 64 };

/* MPICH's Fortran routines call the C ones. */
static ACCT_THREAD_LOCAL bool inside;

static void note_buffer(const struct acct_mpi_call *call, bool received, int blocks, unsigned flags) {
    const char *letters = received ? "RNT" : "snt", *sized = acct_mpi_word(call, letters[1]) ? letters : "snt";
    intptr_t buffer = *acct_mpi_word(call, letters[0]);
    struct acct_mpi_layout layout;
    if (acct_mpi_is_in_place(call, buffer))
        return;
    intptr_t count = (intptr_t)acct_mpi_int(call, sized[1]) * blocks;
    if (count <= 0 || !acct_mpi_layout(call, sized[2], &layout) || layout.size <= 0 || layout.extent < 0)
        return;
    if (layout.size != layout.bytes || (count > 1 && layout.extent != layout.bytes))
        flags |= HAS_GAPS;
    ACCT_NOTE_NUMBERS(ACCT_NOTE_MPI_BUFFER, call->caller, call->routine->name, flags,
                      (uint64_t)(buffer + layout.offset), (uint64_t)((count - 1) * layout.extent + layout.bytes),
                      (uint64_t)layout.bytes, acct_mpi_word(call, 'q') ? acct_mpi_request(call, 'q', 0) : 0);
}

static void note_collective(const struct acct_mpi_call *call, const char *traits) {
    int rank, size;
    if (!acct_mpi_group(call, &rank, &size)) {
        ACCT_NOTE_NUMBERS(ACCT_NOTE_MPI_BUFFER, call->caller, call->routine->name, UNKNOWN_BUFFERS, 0, 0, 0, 0);
        return;
    }
    bool root = !acct_mpi_word(call, 'o') || acct_mpi_int(call, 'o') == rank;
    if (strchr(traits, 'b')) {
        note_buffer(call, false, 1, root ? 0 : WRITES);
        return;
    }
    if (root || !strchr(traits, 's'))
        note_buffer(call, false, strchr(traits, '<') ? size : 1, 0);
    if (!root && strchr(traits, 'R'))
        return;
    /* In place, a reduction reads all of its result buffer first, and the others keep this rank's block as it is. */
    bool in_place = !strchr(traits, 's') && acct_mpi_is_in_place(call, *acct_mpi_word(call, 's'));
    bool has_blocks = strchr(traits, '>');
    if (in_place && !has_blocks)
        note_buffer(call, true, 1, 0);
    note_buffer(call, true, has_blocks ? size : 1, WRITES | (in_place && has_blocks ? IN_PLACE : 0));
}

static void note_buffers(const struct acct_mpi_call *call) {
    if (call->routine->traits) {
        note_collective(call, call->routine->traits);
        return;
    }
    if (acct_mpi_word(call, 'd') && !acct_mpi_is_nobody(acct_mpi_int(call, 'd')))
        note_buffer(call, false, 1, 0);
    if (acct_mpi_word(call, 'D') && !acct_mpi_is_nobody(acct_mpi_int(call, 'D')))
        note_buffer(call, true, 1, WRITES | MAY_BE_SHORTER);
}

/* Every routine that completes a request replaces its handle with the null one. */
static intptr_t complete(const struct acct_mpi_call *call, intptr_t (*function)(WORDS)) {
    uint64_t few[FEW_REQUESTS];
    struct acct_array many = {0};
    int count = acct_mpi_word(call, 'k') ? acct_mpi_int(call, 'k') : 1;
    uint64_t *before =
        count <= FEW_REQUESTS || !acct_array_reserve(&many, (size_t)count, sizeof *few) ? few : many.items;
    if (count > FEW_REQUESTS && before == few)
        count = FEW_REQUESTS;
    for (int i = 0; i < count; i++)
        before[i] = acct_mpi_request(call, 'w', i);
    intptr_t result = function(PASS(call->words));
    int saved_errno = errno;
    for (int i = 0; i < count; i++)
        if (acct_mpi_request(call, 'w', i) != before[i])
            ACCT_NOTE_NUMBERS(ACCT_NOTE_MPI_DONE, 0, NULL, before[i]);
    if (many.items)
        munmap(many.items, many.capacity * sizeof *few);
    errno = saved_errno;
    return result;
}

static bool succeeded(const struct acct_mpi_call *call, intptr_t result) {
    if (!call->routine->fortran)
        return (int)result == 0;
    const int *error = (const int *)call->words[strlen(call->routine->signature)];
    return !error || *error == 0;
}

static intptr_t call_routine(struct acct_mpi_routine *routine, const intptr_t *words, uintptr_t caller) {
    intptr_t (*function)(WORDS) = acct_real(&routine->real);
    if (!function)
        return -1;
    if (inside || acct_inside_call || acct_runtime() == ACCT_RUNTIME_NONE || !acct_mpi_known())
        return function(PASS(words));
    struct acct_mpi_call call = {routine, words, caller};
    acct_accesses_flush();
    inside = true;
    intptr_t result;
    if (acct_mpi_word(&call, 'w')) {
        result = complete(&call, function);
    } else {
        result = function(PASS(words));
        int saved_errno = errno;
        if (!acct_mpi_word(&call, 'v')) {
            if (succeeded(&call, result))
                note_buffers(&call);
        } else if (succeeded(&call, result) && *(const int *)*acct_mpi_word(&call, 'f')) {
            ACCT_NOTE_NUMBERS(ACCT_NOTE_MPI_DONE, 0, NULL, acct_mpi_request_value(&call, 'v'));
        }
        errno = saved_errno;
    }
    inside = false;
    return result;
}

/* libgomp has by now replaced a host_data region's host addresses with the device's. */
static void note_device_pointers(const struct acct_call *call, int event) {
    (void)event;
    if (call && acct_is_host_data(call) && call->maps.count <= ACCT_MAX_MAPS)
        acct_note_numbers(ACCT_NOTE_DEVICE_POINTERS, 0, (const uint64_t *)call->maps.addresses, call->maps.count, NULL);
}

/* Only programs that use MPI pay for an observer. */
static intptr_t start(struct acct_real *real, const intptr_t *words) {
    static struct acct_observer observer = {.end = note_device_pointers};
    static bool observing;
    if (!__atomic_test_and_set(&observing, __ATOMIC_RELAXED))
        acct_observe(&observer);
    intptr_t (*function)(WORDS) = acct_real(real);
    return function ? function(PASS(words)) : -1;
}

#define ALL_WORDS ((intptr_t[]){a, b, c, d, e, f, g, h, i, j, k, l, m})

/* The words past a routine's own lie in its caller's frame, and are passed on unread. */
#define SYMBOL(symbol, label, signature, traits, fortran) \
    ACCT_EXPORT __attribute__((no_sanitize_address)) intptr_t symbol(WORDS) { \
        static struct acct_mpi_routine routine = {{.name = #symbol}, label, signature, traits, fortran}; \
        return call_routine(&routine, ALL_WORDS, ACCT_RETURN_ADDRESS); \
    }

#define ROUTINE(name, lower, signature, traits) \
    SYMBOL(MPI_##name, "MPI_" #name, signature, traits, false) \
    SYMBOL(mpi_##lower##_, "MPI_" #name, signature, traits, true) \
    SYMBOL(mpi_##lower##_f08_, "MPI_" #name, signature, traits, true)

#define AND_NONBLOCKING(name, lower, signature, traits) \
    ROUTINE(name, lower, signature, traits) ROUTINE(I##lower, i##lower, signature "q", traits)

#define START(symbol) \
    ACCT_EXPORT __attribute__((no_sanitize_address)) intptr_t symbol(WORDS) { \
        static struct acct_real real = {.name = #symbol}; \
        return start(&real, ALL_WORDS); \
    }

START(MPI_Init)
START(mpi_init_)
START(mpi_init_f08_)
START(MPI_Init_thread)
START(mpi_init_thread_)
START(mpi_init_thread_f08_)

AND_NONBLOCKING(Send, send, "sntd-c", NULL)
AND_NONBLOCKING(Ssend, ssend, "sntd-c", NULL)
AND_NONBLOCKING(Bsend, bsend, "sntd-c", NULL)
AND_NONBLOCKING(Rsend, rsend, "sntd-c", NULL)
ROUTINE(Recv, recv, "RNTD-c-", NULL)
ROUTINE(Irecv, irecv, "RNTD-cq", NULL)
ROUTINE(Sendrecv, sendrecv, "sntd-RNTD-c-", NULL)

AND_NONBLOCKING(Bcast, bcast, "sntoc", "b")
AND_NONBLOCKING(Reduce, reduce, "sRnt-oc", "R")
AND_NONBLOCKING(Allreduce, allreduce, "sRnt-c", "")
AND_NONBLOCKING(Gather, gather, "sntRNToc", "R>")
AND_NONBLOCKING(Scatter, scatter, "sntRNToc", "s<")
AND_NONBLOCKING(Allgather, allgather, "sntRNTc", ">")
AND_NONBLOCKING(Alltoall, alltoall, "sntRNTc", "<>")

ROUTINE(Wait, wait, "w", NULL)
ROUTINE(Test, test, "w", NULL)
ROUTINE(Request_free, request_free, "w", NULL)
ROUTINE(Waitall, waitall, "kw", NULL)
ROUTINE(Waitany, waitany, "kw", NULL)
ROUTINE(Waitsome, waitsome, "kw", NULL)
ROUTINE(Testall, testall, "kw", NULL)
ROUTINE(Testany, testany, "kw", NULL)
ROUTINE(Testsome, testsome, "kw", NULL)
ROUTINE(Request_get_status, request_get_status, "vf-", NULL)
