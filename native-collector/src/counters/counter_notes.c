#include "counter_notes.h"

#include "../core/note.h"

#include <unistd.h>

/* Stored as CounterNotes. */
enum { SETUP = 1, PASS, OF_ANOTHER_THREAD = 1, MISSING = 0, COVERAGE_UNKNOWN, COMPLETE, PARTIAL, REAL };

/* For each thread, since a reader may meet any thread's notes first. */
static ACCT_THREAD_LOCAL bool setup_written;

static void put_real(struct acct_buffer *fields, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    acct_put_number(fields, bits);
}

static void encode_setup(struct acct_thread *writer, struct acct_buffer *fields, const void *context) {
    (void)writer, (void)context;
    acct_put_machine(fields);
    acct_put_number(fields, acct_counter_count);
    for (const struct acct_counter *counter = acct_counters; counter < acct_counters + acct_counter_count; counter++) {
        acct_put_string(fields, counter->name);
        acct_put_string(fields, counter->unit);
        acct_put_number(fields, counter->scope);
        acct_put_number(fields, counter->mode);
        acct_put_number(fields, counter->is_level);
        acct_put_string(fields, counter->problem);
    }
}

/* Without a reason here or in the setup, the counter does not apply to the pass. */
static void put_missing(struct acct_buffer *fields, const char *reason) {
    acct_put_number(fields, MISSING);
    acct_put_string(fields, reason);
}

static void put_gpu(struct acct_buffer *fields, const struct acct_pass *pass, unsigned index) {
    bool is_kernel = pass->kind == ACCT_PASS_KERNEL, has_kernels = pass->end->kernels > pass->start->kernels;
    bool is_sum = pass->kind != ACCT_PASS_CONSTRUCT && !acct_counters[index].is_level;
    bool explains =
        pass->expectation_count || (pass->kind == ACCT_PASS_THREAD && pass->thread->tid == (uint32_t)getpid());
    const char *problem = acct_counters[index].gpu_problem(index);
    if (problem || !(is_kernel || (is_sum && (has_kernels || pass->expectation_count)))) {
        put_missing(fields, explains || (has_kernels && pass->kind != ACCT_PASS_CONSTRUCT) ? problem : NULL);
    } else {
        acct_put_number(fields, REAL);
        put_real(fields, pass->end->totals[index].real - pass->start->totals[index].real);
    }
}

static void put_cpu(struct acct_buffer *fields, const struct acct_pass *pass, unsigned index) {
    const struct acct_total *start = &pass->start->totals[index], *end = &pass->end->totals[index];
    const char *problem = pass->thread->problems[index];
    if (problem || acct_counters[index].problem || pass->kind == ACCT_PASS_KERNEL) {
        put_missing(fields, acct_counters[index].problem ? NULL : problem);
        return;
    }
    int state = COVERAGE_UNKNOWN;
    uint64_t enabled_ns = end->enabled_ns - start->enabled_ns, running_ns = end->running_ns - start->running_ns;
    if (acct_counters[index].source == ACCT_FROM_PERF)
        state = running_ns < enabled_ns ? PARTIAL : COMPLETE;
    acct_put_number(fields, (uint64_t)state);
    acct_put_signed(fields, (int64_t)(end->whole - start->whole));
    if (state == PARTIAL) {
        acct_put_number(fields, enabled_ns);
        acct_put_number(fields, running_ns);
    }
}

/* A thread's event is enabled for as long as the thread is on a CPU. */
static int64_t time_on_cpu(const struct acct_pass *pass) {
    const struct acct_perf_thread *perf = &pass->thread->perf;
    unsigned leader = perf->groups[0].members[0];
    if (!perf->group_count || pass->thread->problems[leader] || pass->kind == ACCT_PASS_KERNEL)
        return -1;
    return (int64_t)(pass->end->totals[leader].enabled_ns - pass->start->totals[leader].enabled_ns);
}

static void encode_pass(struct acct_thread *writer, struct acct_buffer *fields, const void *context) {
    (void)writer;
    const struct acct_pass *pass = context;
    acct_put_number(fields, pass->kind);
    acct_put_string(fields, pass->name);
    acct_put_number(fields, pass->of_another ? OF_ANOTHER_THREAD : 0);
    acct_put_number(fields, pass->thread->tid);
    acct_put_number(fields, pass->end->ticks > pass->start->ticks ? pass->end->ticks - pass->start->ticks : 0);
    acct_put_optional(fields, (int64_t)(pass->end->passes - pass->start->passes));
    acct_put_optional(fields, time_on_cpu(pass));
    acct_put_optional(fields, pass->scheduling ? pass->scheduling->switches : -1);
    acct_put_optional(fields, pass->scheduling ? pass->scheduling->migrations : -1);
    acct_put_number(fields, acct_counter_count);
    for (unsigned i = 0; i < acct_counter_count; i++) {
        if (acct_counters[i].source == ACCT_FROM_GPU)
            put_gpu(fields, pass, i);
        else
            put_cpu(fields, pass, i);
    }
    acct_put_number(fields, pass->expectation_count);
    for (unsigned i = 0; i < pass->expectation_count; i++) {
        acct_put_string(fields, pass->expectations[i].counter);
        put_real(fields, pass->expectations[i].count);
    }
}

void acct_note_pass(const struct acct_pass *pass) {
    if (ACCT_RARELY(!setup_written))
        setup_written = acct_note(ACCT_TOPIC_COUNTERS, SETUP, NULL, 0, encode_setup, NULL);
    acct_note(ACCT_TOPIC_COUNTERS, PASS, &pass->caller, pass->caller != 0, encode_pass, pass);
}

void acct_counter_notes_after_fork(void) {
    setup_written = false;
}
