/*
 * Stands in front of MPI's C and Fortran routines. A call is written down after it has succeeded, so that only handles
 * that MPI has accepted are asked about.
 *
 * Letters in a signature:
 *   s n t    the buffer that is sent, its count and its type     R N T    the same for the one received into
 *   d D      the destination and the source                      o        the root
 *   c        the communicator                                    q        the request that it starts
 *   w k      the requests that it may complete, and their count  f        a flag that says that `v` is complete
 *   x        another integer that it sets
 * A buffer without its own count and type shares the other's. A collective's traits say what only the root does
 * (s, R), whether it broadcasts (b), and which buffers hold a block for each rank (< for the sent one, > for the
 * other).
 */
#include "mpi_calls.h"

#include "../core/observer.h"
#include "../core/runtime.h"
#include "../exact/exact.h"
#include "../openacc/call_record.h"

#include <errno.h>
#include <string.h>

/* Stored as MpiNotes. */
enum { WRITES = 1, MAY_BE_SHORTER = 2, HAS_GAPS = 4, UNKNOWN_BUFFERS = 8, IN_PLACE = 16 };

enum { FEW_REQUESTS = 64 };

/* The traits of the routine after which nothing shows when a request completes. */
static const char FREES[] = "";

/* MPICH's Fortran routines call the C ones. */
static ACCT_THREAD_LOCAL bool inside;

/* The last nonblocking call before the first OpenACC call, until the next call that may complete it. */
static _Atomic uintptr_t started_early;

static void note_unknown_buffers(const struct acct_mpi_call *call) {
    ACCT_ACCESS_NOTE(ACCT_NOTE_MPI_BUFFER, call->caller, call->routine->name, UNKNOWN_BUFFERS, 0, 0, 0, 0);
}

static void note_buffer(const struct acct_mpi_call *call, bool received, int blocks, unsigned flags) {
    const char *letters = received ? "RNT" : "snt", *sized = acct_mpi_word(call, letters[1]) ? letters : "snt";
    intptr_t buffer = *acct_mpi_word(call, letters[0]);
    struct acct_mpi_layout layout;
    if (acct_mpi_is_in_place(call, buffer))
        return;
    intptr_t count = (intptr_t)acct_mpi_int(call, sized[1]) * blocks;
    if (count <= 0)
        return;
    /* The size of a type of 2 GiB or more is undefined, which is a negative number. */
    if (!acct_mpi_layout(call, sized[2], &layout) || layout.size < 0 || layout.extent < 0) {
        note_unknown_buffers(call);
        return;
    }
    if (!layout.size)
        return;
    if (layout.size != layout.bytes || (count > 1 && layout.extent != layout.bytes))
        flags |= HAS_GAPS;
    ACCT_ACCESS_NOTE(ACCT_NOTE_MPI_BUFFER, call->caller, call->routine->name, flags, (uint64_t)(buffer + layout.offset),
                     (uint64_t)((count - 1) * layout.extent + layout.bytes), (uint64_t)layout.bytes,
                     acct_mpi_word(call, 'q') ? acct_mpi_request(call, 'q', 0) : 0);
}

static void note_collective(const struct acct_mpi_call *call, const char *traits) {
    int rank, size;
    if (!acct_mpi_group(call, &rank, &size)) {
        note_unknown_buffers(call);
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
            ACCT_ACCESS_NOTE(ACCT_NOTE_MPI_DONE, 0, NULL, before[i]);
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

static void note_outputs(const struct acct_mpi_call *call) {
    const char *signature = call->routine->signature;
    for (size_t i = 0, length = strlen(signature); i < length + call->routine->fortran; i++)
        if (i == length || signature[i] == 'f' || signature[i] == 'x')
            acct_accesses_wrote((const void *)call->words[i], sizeof(int), call->caller);
}

static bool is_recording(void) {
    return !inside && !acct_inside_call && acct_runtime() != ACCT_RUNTIME_NONE;
}

static intptr_t pass_on(intptr_t (*function)(WORDS), const intptr_t *words) {
    bool was_inside = inside;
    inside = true;
    intptr_t result = function(PASS(words));
    inside = was_inside;
    return result;
}

intptr_t acct_mpi_unfollowed(struct acct_real *real, const intptr_t *words, uintptr_t caller) {
    intptr_t (*function)(WORDS) = acct_real(real);
    if (is_recording())
        acct_note_gap(ACCT_GAP_MPI_ROUTINE, caller);
    return function ? pass_on(function, words) : -1;
}

static intptr_t call_routine(struct acct_mpi_routine *routine, const intptr_t *words, uintptr_t caller) {
    intptr_t (*function)(WORDS) = acct_real(&routine->real);
    if (!function)
        return -1;
    struct acct_mpi_call call = {routine, words, caller};
    if (!is_recording()) {
        if (!inside && acct_runtime() == ACCT_RUNTIME_NONE && strpbrk(routine->signature, "qw"))
            started_early = acct_mpi_word(&call, 'q') ? caller : 0;
        return pass_on(function, words);
    }
    if (started_early)
        acct_note_gap(ACCT_GAP_MPI_BEFORE_OPENACC, atomic_exchange(&started_early, 0));
    if (!acct_mpi_known(routine)) {
        if (strpbrk(routine->signature, "sR"))
            acct_note_gap(ACCT_GAP_MPI_LIBRARY, caller);
        acct_accesses_unseen(routine->name);
        return pass_on(function, words);
    }
    acct_accesses_flush();
    if (routine->traits == FREES)
        acct_note_gap(ACCT_GAP_MPI_ROUTINE, caller);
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
            ACCT_ACCESS_NOTE(ACCT_NOTE_MPI_DONE, 0, NULL, acct_mpi_request_value(&call, 'v'));
        }
        errno = saved_errno;
    }
    inside = false;
    note_outputs(&call);
    return result;
}

/* libgomp has by now replaced a host_data region's host addresses with the device's. */
static void note_device_pointers(const struct acct_call *call, int event) {
    (void)event;
    if (call && acct_is_host_data(call) && call->maps.count <= ACCT_MAX_MAPS)
        acct_note_numbers(ACCT_TOPIC_ACCESSES, ACCT_NOTE_DEVICE_POINTERS, 0, (const uint64_t *)call->maps.addresses,
                          call->maps.count, NULL);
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

ROUTINE(Wait, wait, "w-", NULL)
ROUTINE(Test, test, "wf-", NULL)
ROUTINE(Request_free, request_free, "w", FREES)
ROUTINE(Waitall, waitall, "kw-", NULL)
ROUTINE(Waitany, waitany, "kwx-", NULL)
ROUTINE(Waitsome, waitsome, "kwx--", NULL)
ROUTINE(Testall, testall, "kwf-", NULL)
ROUTINE(Testany, testany, "kwxf-", NULL)
ROUTINE(Testsome, testsome, "kwx--", NULL)
ROUTINE(Request_get_status, request_get_status, "vf-", NULL)
