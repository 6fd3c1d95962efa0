/*
 * Records how a process fails: by its exit status, or by a fatal signal. The handler for those cannot be seen by the
 * program, and stands in front of its own.
 */

/* The fortified siglongjmp takes a jump on an alternate stack for a fault. */
#undef _FORTIFY_SOURCE

#include "../core/module.h"
#include "../core/observer.h"
#include "errors.h"
#include "pinpoint.h"
#include "signal_actions.h"

#include <errno.h>
#include <pthread.h>
#include <setjmp.h>
#include <sys/syscall.h>
#include <unistd.h>

/* A note takes about half of that stack. AddressSanitizer's alternate one can be as small as 32 KiB. */
enum { MOST_HANDLED = 64, STACK_NEEDED = 20480 };

/* From the C++ runtime, if the program started with one. */
extern const struct {
    const void *virtual_table;
    const char *name;
} * __cxa_current_exception_type(void) __attribute__((weak, visibility("default")));

static ACCT_THREAD_LOCAL sigjmp_buf *way_out;

/* A backtrace that ends, and does not crash, where the stack is corrupt. */
static void guarded_backtrace(struct acct_backtrace *trace) {
    sigjmp_buf here;
    sigset_t faults, before;
    sigemptyset(&faults);
    sigaddset(&faults, SIGSEGV);
    sigaddset(&faults, SIGBUS);
    pthread_sigmask(SIG_UNBLOCK, &faults, &before);
    if (!sigsetjmp(here, false)) {
        way_out = &here;
        acct_backtrace(trace);
    }
    way_out = NULL;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

static uintptr_t instruction_of(const ucontext_t *context) {
#ifdef __x86_64__
    return (uintptr_t)context->uc_mcontext.gregs[REG_RIP];
#else
    return context->uc_mcontext.pc;
#endif
}

/* An abort from the C++ runtime while an exception is current is std::terminate. */
static const char *uncaught_exception(const struct acct_backtrace *trace) {
    for (size_t i = 0; __cxa_current_exception_type && i < trace->count; i++)
        if (acct_same_module((uintptr_t)__cxa_current_exception_type, trace->addresses[i]))
            return __cxa_current_exception_type() ? __cxa_current_exception_type()->name : NULL;
    return NULL;
}

static bool has_stack_room(void) {
    stack_t stack;
    return sigaltstack(NULL, &stack) != 0 || !(stack.ss_flags & SS_ONSTACK) ||
           (uintptr_t)__builtin_frame_address(0) - (uintptr_t)stack.ss_sp > STACK_NEEDED;
}

/* A JVM or a garbage collector handles faults all the time: in threads that record nothing, or in generated code. */
static bool may_be_a_failure(int number, uintptr_t instruction) {
    static ACCT_THREAD_LOCAL uintptr_t last;
    static atomic_int noted;
    struct acct_module module;
    if (number == SIGABRT)
        return true;
    if (!acct_self || instruction == last || noted >= MOST_HANDLED || !acct_module_find(instruction, &module) ||
        strstr(module.name, "libjvm"))
        return false;
    last = instruction;
    noted++;
    return true;
}

__attribute__((noinline)) static void note_signal(int number, const siginfo_t *info, bool handled) {
    acct_pinpoint_look(!handled);
    struct acct_backtrace trace;
    guarded_backtrace(&trace);
    /* Frames above an interrupted one are those of a handler that raises the signal again. */
    trace.count -= trace.interrupted;
    memmove(trace.addresses, trace.addresses + trace.interrupted, trace.count * sizeof trace.addresses[0]);
    bool is_fault = info->si_code > 0, from_outside = !is_fault && info->si_pid != getpid();
    uintptr_t address = is_fault ? (uintptr_t)info->si_addr : 0;
    acct_note_error(ACCT_NOTE_SIGNAL, &trace,
                    &(struct acct_error_fields){1,
                                                5,
                                                {number == SIGABRT ? uncaught_exception(&trace) : NULL},
                                                {(uint64_t)number, is_fault, address, handled, from_outside}});
}

/* It comes when we return, with the same registers and cause, so the core dump is the one that it would have been. */
static void send_again(int number, siginfo_t *info) {
    acct_step_aside(number);
    if (syscall(SYS_rt_tgsigqueueinfo, getpid(), syscall(SYS_gettid), number, info) != 0)
        raise(number);
}

__attribute__((noinline)) static acct_handler *take(int number, siginfo_t *info, void *context) {
    if (way_out && info->si_code > 0)
        siglongjmp(*way_out, true);
    int saved_errno = errno;
    acct_handler *handler = acct_take_program_handler(number);
    if ((!handler || may_be_a_failure(number, instruction_of(context))) && has_stack_room())
        note_signal(number, info, handler != NULL);
    if (!handler)
        send_again(number, info);
    errno = saved_errno;
    return handler;
}

/* Ends in a jump, so that a backtrace that the program prints has no frame of ours. */
static void on_signal(int number, siginfo_t *info, void *context) {
    acct_handler *handler = take(number, info, context);
    if (handler)
        handler(number, info, context);
}

/* The status is in the header anyway; this says who asked for it. A shell's `exit 1` must leave no file. */
static void note_exit(int status) {
    acct_pinpoint_look(true);
    if (!(status & 0xff) || !(acct_has_error_notes || acct_self))
        return;
    struct acct_backtrace trace;
    guarded_backtrace(&trace);
    acct_note_error(ACCT_NOTE_EXIT, &trace,
                    &(struct acct_error_fields){.number_count = 1, .numbers = {(unsigned)status & 0xff}});
}

static void forget_notes(void) {
    acct_has_error_notes = false;
}

__attribute__((constructor)) static void start_watching(void) {
    static struct acct_observer observer = {.process_end = note_exit, .after_fork_in_child = forget_notes};
    int saved_errno = errno;
    /* The program's handle finds what was preloaded, and not what a runtime opened through ACC_PROFLIB. */
    void *program = dlopen(NULL, RTLD_LAZY);
    acct_process.watches_errors = program && dlsym(program, "acct_collect_error");
    dlerror();
    acct_observe(&observer);
    if (acct_process.watches_errors)
        acct_actions_start(on_signal);
    errno = saved_errno;
}
