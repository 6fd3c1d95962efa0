/*
 * Serves the hooks of a program built by `acct cc`, and cuts what they report into segmentes at its OpenACC calls.
 * Kernels are followed on any thread. Host code is followed on the first thread alone, and only while no other makes
 * OpenACC calls, since a segment has no place in the order of another thread's calls.
 */
#include "segment.h"

#include "../core/observer.h"
#include "../openacc/call_record.h"

#include <pthread.h>

enum { MAP_TO = 1, MAP_POINTER = 4, MAP_DESCRIPTOR = 5, MAP_FIRSTPRIVATE = 12, LARGEST_SCALAR = 16 };

/* What may have been touched out of sight. Stored as AccessNotes.Unseen. */
enum unseen { UNSEEN_CODE, UNSEEN_IN_HOST_DATA, UNSEEN_THREADS, UNSEEN_HEAP, UNSEEN_HANDLER, UNSEEN_READS };

enum { CODE_SLOTS = 1021 };

struct tracked_thread {
    struct acct_segment_state state;
    bool busy;                       /* against signal handlers */
    const struct acct_call *wrapped; /* the open call, if libgomp runs its kernel through run_kernel */
    uintptr_t kernel;
    size_t kernel_allocations;
    uint64_t host_data; /* a bit for each open data region, innermost lowest */
};

static ACCT_THREAD_LOCAL struct tracked_thread *self;
static struct tracked_thread *first_thread;
static bool used_openacc, several_threads, other_thread_wrote;
static uintptr_t stack_top;

/* Other threads' reads are too many to look up, so only each instruction's first in a segment is. */
static struct { uintptr_t code, segment; } other_threads_reads[CODE_SLOTS];
static uintptr_t segment_count, other_threads_code;

void acct_note_gap(enum acct_gap gap, uintptr_t code) {
    static _Atomic uintptr_t noted[CODE_SLOTS];
    if (atomic_exchange(&noted[code % CODE_SLOTS], code) != code)
        ACCT_ACCESS_NOTE(ACCT_NOTE_GAP, code, NULL, gap);
}

static struct tracked_thread *tracked_thread(void) {
    struct acct_array memory = {0};
    if (!self && acct_array_reserve(&memory, sizeof *self / 2 + 1, 1)) {
        self = memory.items;
        self->state.tracker.watched_stack = UINTPTR_MAX;
    }
    return self;
}

static bool enter(void) {
    if (!self || self->busy)
        return false;
    self->busy = true;
    atomic_signal_fence(memory_order_seq_cst);
    return true;
}

static void leave(void) {
    atomic_signal_fence(memory_order_seq_cst);
    self->busy = false;
}

static bool follows_host(void) {
    return self && self == first_thread && !several_threads;
}

static void find_watched_stack(void) {
    uintptr_t start = (uintptr_t)__builtin_frame_address(0), end = stack_top;
    self->state.tracker.watched_stack = follows_host() && acct_watched(&start, &end) ? start : UINTPTR_MAX;
}

static void note_unseen(enum acct_segment segment) {
    /* Between calls, the code out of sight may be running still. */
    bool over = segment != ACCT_BETWEEN_CALLS;
    const char *name = acct_blind_spot_passed(false, over && !several_threads);
    if (self->state.lost)
        name = "accesses that were lost for lack of memory";
    else if (!name && self->state.tracker.entered_from_outside)
        name = "a caller built without `acct cc`";
    else if (!name && other_thread_wrote && segment != ACCT_IN_KERNEL)
        name = "another thread";
    if (segment != ACCT_IN_KERNEL)
        other_thread_wrote = false;
    self->state.lost = false;
    self->state.tracker.entered_from_outside &= !over;
    if (name)
        ACCT_ACCESS_NOTE(ACCT_NOTE_UNSEEN, 0, name, segment, self->host_data ? UNSEEN_IN_HOST_DATA : UNSEEN_CODE);
    if ((name = acct_blind_spot_passed(true, !several_threads)))
        ACCT_ACCESS_NOTE(ACCT_NOTE_UNSEEN, 0, name, segment, UNSEEN_READS);
}

static void clear(void) {
    acct_ranges_clear(&self->state);
    acct_shadows_clear(&self->state);
}

static void end_host_segment(enum acct_segment segment) {
    bool touched = acct_segment_close(&self->state);
    if (several_threads)
        ACCT_ACCESS_NOTE(ACCT_NOTE_UNSEEN, 0, "another thread", segment, UNSEEN_THREADS);
    note_unseen(segment);
    /* On the CPU, a device address is the host's, so these could be meant for either copy. */
    if (touched && self->host_data)
        ACCT_ACCESS_NOTE(ACCT_NOTE_UNSEEN, 0, "host code in a `host_data` region", segment, UNSEEN_IN_HOST_DATA);
    else if (touched && !several_threads)
        acct_ranges_note(&self->state, segment);
    if (self == first_thread) {
        if (other_threads_code)
            acct_note_gap(ACCT_GAP_OTHER_THREAD, other_threads_code);
        other_threads_code = 0;
        segment_count++;
        acct_note_declared();
    }
    clear();
}

void acct_accesses_flush(void) {
    if (used_openacc && follows_host() && !self->state.tracker.kernel && enter()) {
        end_host_segment(ACCT_BETWEEN_CALLS);
        leave();
    }
}

void acct_accesses_unseen(const char *name) {
    acct_accesses_flush();
    if (first_thread)
        ACCT_ACCESS_NOTE(ACCT_NOTE_UNSEEN, 0, name, ACCT_BETWEEN_CALLS, UNSEEN_IN_HOST_DATA);
}

static struct acct_tracker *tracker(void) {
    return self ? &self->state.tracker : NULL;
}

static void on_other_threads_access(uintptr_t start, uintptr_t end, bool reads, uintptr_t code) {
    __typeof__(*other_threads_reads) *last = &other_threads_reads[code % CODE_SLOTS];
    if (reads ? last->code == code && last->segment == segment_count : other_thread_wrote)
        return;
    if (reads)
        *last = (__typeof__(*last)){code, segment_count};
    if (acct_watched(&start, &end)) {
        other_threads_code = code;
        if (!reads)
            other_thread_wrote = true;
    }
}

static struct acct_tracker *on_access(uintptr_t address, size_t size, enum acct_mode mode, uintptr_t code) {
    if (!self || (!self->state.tracker.kernel && self != first_thread)) {
        on_other_threads_access(address, address + size, mode == ACCT_READ, code);
    } else if (enter()) {
        acct_segment_touch(&self->state, address, size, mode, code);
        leave();
    }
    return tracker();
}

void acct_accesses_wrote(const void *address, size_t size, uintptr_t code) {
    if (first_thread && address)
        on_access((uintptr_t)address, size, ACCT_WRITE, code);
}

/* The bytes now belong to something else. `code` is the call of free, if that is why. */
static void release(uintptr_t start, uintptr_t end, uintptr_t code) {
    uintptr_t from = start, to = end;
    if (!used_openacc || !acct_watched(&from, &to))
        return;
    acct_accesses_flush();
    acct_unwatch(start, end);
    ACCT_ACCESS_NOTE(ACCT_NOTE_RELEASE, follows_host() ? code : 0, NULL, from, end - from);
}

static void on_allocated(uintptr_t address, size_t size) {
    if (!self || !self->state.tracker.kernel) {
        release(address, address + size, 0);
    } else if (enter()) {
        self->kernel_allocations++;
        acct_segment_ignore(&self->state, address, size, ACCT_WRITE);
        leave();
    }
}

static void on_freeing(uintptr_t address, size_t size, uintptr_t code) {
    if (self && self->state.tracker.kernel)
        self->kernel_allocations--;
    else
        release(address, address + size, code);
}

static void on_stack_ends(uintptr_t below) {
    if (below < stack_top && !self->state.tracker.kernel) {
        release(self->state.tracker.watched_stack, below, 0);
        find_watched_stack();
    }
}

/* What the host has read so far cannot have been written by the code that is about to run. */
static void on_leaving(void) {
    if (follows_host() && self->state.site_index.keys.count && !acct_blind_spot_passed(false, false))
        acct_accesses_flush();
}

/* As MapKind has them in the converter. */
static bool is_pointer(unsigned kind) {
    return kind == MAP_POINTER || kind == 29 || kind == 30 || (kind >= 80 && kind <= 82) || kind == 209;
}

static bool is_data(unsigned kind) {
    return kind <= 3 || kind == 6 || kind == 9 || kind == 11 || (kind >= 17 && kind <= 19) ||
           (kind >= 128 && kind <= 131);
}

static bool is_captured(unsigned kind, size_t size) {
    return (kind & 0xff) == MAP_TO && size <= LARGEST_SCALAR && size <= 2u << (kind >> 8 < 8 ? kind >> 8 : 8);
}

bool acct_is_host_data(const struct acct_call *call) {
    for (size_t i = 0; call->entry == ACCT_ENTRY_GOACC_DATA_START && !call->host_fallback && i < call->maps.count; i++)
        if ((call->maps.kinds[i] & 0xff) == 14 || (call->maps.kinds[i] & 0xff) == 16)
            return true;
    return false;
}

static void watch_clauses(const struct acct_call *call) {
    const struct acct_maps *maps = &call->maps;
    for (size_t i = 0; i < maps->count; i++)
        if (is_data(maps->kinds[i] & 0xff) && !(call->kernel && is_captured(maps->kinds[i], maps->sizes[i])))
            acct_watch((uintptr_t)maps->addresses[i], (uintptr_t)maps->addresses[i] + maps->sizes[i]);
}

/* On the CPU a kernel reads its arguments from the caller's own variables. */
static void begin_kernel(const struct acct_call *call) {
    struct acct_segment_state *state = &self->state;
    const struct acct_maps *maps = &call->maps;
    state->tracker.kernel = self->kernel;
    state->tracker.kernel_has_hooks = false;
    state->kernel_frame = (uintptr_t)call;
    self->kernel_allocations = 0;
    acct_segment_ignore(state, (uintptr_t)maps->addresses, maps->count * sizeof *maps->addresses, ACCT_WRITE);
    for (size_t i = 0; i < maps->count; i++) {
        uintptr_t address = (uintptr_t)maps->addresses[i];
        unsigned kind = maps->kinds[i] & 0xff;
        if (address && is_pointer(kind))
            acct_segment_ignore(state, address, sizeof(void *), ACCT_WRITE);
        else if (address && (kind == MAP_DESCRIPTOR || kind == MAP_FIRSTPRIVATE))
            acct_segment_ignore(state, address, maps->sizes[i], ACCT_WRITE);
        else if (address && is_captured(maps->kinds[i], maps->sizes[i]))
            acct_segment_ignore(state, address, maps->sizes[i], ACCT_READ);
    }
}

static void note_call(const struct acct_call *call, bool followed) {
    /* A Fortran routine's caller is libgomp's wrapper. */
    bool has_hooks = !ACCT_MARKS_CALLS || call->entry > ACCT_ENTRY_GOACC_DECLARE ||
                     acct_returns_to_hooks((const void *)call->caller);
    ACCT_ACCESS_NOTE(ACCT_NOTE_CALL, 0, NULL, followed, has_hooks);
}

static void end_kernel(const struct acct_call *call) {
    note_call(call, self->state.tracker.kernel_has_hooks);
    if (self->wrapped && self->state.tracker.entered_from_outside)
        ACCT_ACCESS_NOTE(ACCT_NOTE_UNSEEN, 0, "a signal handler", ACCT_IN_KERNEL, UNSEEN_HANDLER);
    note_unseen(ACCT_IN_KERNEL);
    if (self->kernel_allocations)
        ACCT_ACCESS_NOTE(ACCT_NOTE_UNSEEN, 0, "a kernel that keeps memory from malloc", ACCT_IN_KERNEL, UNSEEN_HEAP);
    acct_segment_close(&self->state);
    if (self->state.tracker.kernel_has_hooks)
        acct_ranges_note(&self->state, ACCT_IN_KERNEL);
    /* With managed memory no clause names the data, yet the host can race with the kernel for it. */
    if (call->async != ACCT_GOMP_SYNC)
        acct_ranges_watch(&self->state);
    clear();
    self->state.tracker.kernel = 0;
}

/* libgomp runs the program's profiling callbacks before and after a kernel, and those are host code. */
static void run_kernel(void *arguments) {
    const struct acct_call *call = self->wrapped;
    if (enter()) {
        if (self->state.tracker.entered_from_outside)
            end_host_segment(ACCT_BEFORE_THIS_CALL);
        begin_kernel(call);
        leave();
    }
    ((void (*)(void *))self->kernel)(arguments);
    if (enter()) {
        end_kernel(call);
        leave();
    }
}

static void follow_regions(const struct acct_call *call) {
    if (call->entry == ACCT_ENTRY_GOACC_DATA_START)
        self->host_data = self->host_data << 1 | acct_is_host_data(call);
    else if (call->entry == ACCT_ENTRY_GOACC_DATA_END)
        self->host_data >>= 1;
}

static void begin_call(const struct acct_call *call, int event) {
    (void)event;
    if (!call || !tracked_thread() || !enter())
        return;
    if (!used_openacc)
        acct_note_numbers(ACCT_TOPIC_ACCESSES, ACCT_NOTE_HOOKED, 0, NULL, 0, NULL);
    used_openacc = true;
    several_threads |= self != first_thread;
    end_host_segment(ACCT_BEFORE_THIS_CALL);
    follow_regions(call);
    if (!call->host_fallback)
        watch_clauses(call);
    /* A kernel of another build may go to a GPU, which finds it by its address. */
    bool runs_kernel = call->kernel && !call->host_fallback;
    self->kernel = call->kernel;
    self->wrapped = runs_kernel && acct_returns_to_hooks((const void *)call->caller) ? call : NULL;
    if (self->wrapped)
        acct_replace_kernel(call, run_kernel);
    else if (runs_kernel)
        begin_kernel(call);
    leave();
}

static void end_call(const struct acct_call *call, int event) {
    (void)event;
    if (!call || !enter())
        return;
    if (self->state.tracker.kernel)
        end_kernel(call);
    else if (!self->wrapped && (call->kernel || (call->maps.count && !call->host_fallback)))
        note_call(call, call->kernel != 0);
    self->state.tracker.entered_from_outside = !acct_returns_to_hooks((const void *)call->caller);
    find_watched_stack();
    leave();
}

static void end_process(int exit_status) {
    (void)exit_status;
    acct_accesses_flush();
}

/* The child has a file of its own, in which nothing is defined. */
static void after_fork(void) {
    used_openacc = false;
    if (self)
        memset(self->state.footprints, 0, sizeof self->state.footprints);
}

static void add_module(const struct acct_hooked_module *module) {
    static struct acct_observer observer = {
        .begin = begin_call, .end = end_call, .process_end = end_process, .after_fork_in_child = after_fork};
    if (!first_thread && (first_thread = tracked_thread())) {
        pthread_attr_t attributes;
        void *bottom;
        size_t size;
        if (!pthread_getattr_np(pthread_self(), &attributes)) {
            if (!pthread_attr_getstack(&attributes, &bottom, &size))
                stack_top = (uintptr_t)bottom + size;
            pthread_attr_destroy(&attributes);
        }
        acct_observe(&observer);
    }
    acct_accesses_flush();
    acct_add_hooked_module(module);
    acct_note_declared();
    if (self && !used_openacc)
        acct_shadows_clear(&self->state);
}

/* Its code addresses can be written down only while it is loaded. */
static void remove_module(const struct acct_hooked_module *module) {
    acct_accesses_flush();
    acct_remove_hooked_module(module);
}

ACCT_EXPORT const struct acct_exact ACCT_EXACT_SYMBOL = {add_module,   remove_module, on_access,     tracker,
                                                         on_allocated, on_freeing,    on_stack_ends, on_leaving};
