#include "caller.h"

#include "loader.h"
#include "module.h"
#include "runtime.h"

#include <unwind.h>

enum { MAX_FRAMES = 64 };

struct walk {
    struct acct_stack *stack;
    uintptr_t base, runtime_function, caller;
    size_t frames;
    bool cacheable;
};

__attribute__((no_sanitize_address)) static uintptr_t read_slot(uintptr_t slot) {
    return *(const uintptr_t *)slot;
}

static _Unwind_Reason_Code visit(struct _Unwind_Context *context, void *argument) {
    struct walk *walk = argument;
    /* On x86-64 a call leaves its return address just below the caller's stack pointer. Elsewhere nothing is cached. */
    uintptr_t address = _Unwind_GetIP(context), slot = _Unwind_GetCFA(context) - sizeof(uintptr_t);
    struct acct_module module;
    if (++walk->frames > MAX_FRAMES || !acct_module_find(address, &module))
        return _URC_END_OF_STACK;
    if (slot > walk->base) {
        struct acct_stack *stack = walk->stack;
        walk->cacheable &= stack->length < ACCT_CACHED_FRAMES && read_slot(slot) == address;
        if (walk->cacheable) {
            stack->frames[stack->length].slot = slot;
            stack->frames[stack->length++].return_address = address;
        }
    }
    if (acct_module_holds(&module, (uintptr_t)visit, 1, 0) ||
        acct_module_holds(&module, walk->runtime_function, 1, 0) || acct_is_runtime_library(module.name))
        return _URC_NO_REASON;
    walk->caller = address;
    return _URC_END_OF_STACK;
}

/* The same return address in the same slot means the same frame, and so the same place for the next slot. */
static uintptr_t replay(const struct acct_stack *stack) {
    for (size_t i = 0; i < stack->length; i++)
        if (read_slot(stack->frames[i].slot) != stack->frames[i].return_address)
            return 0;
    return stack->frames[stack->length - 1].return_address;
}

__attribute__((noinline)) uintptr_t acct_find_caller(struct acct_stack cache[ACCT_CACHED_STACKS], uint64_t hint,
                                                     uintptr_t runtime_function) {
    uintptr_t base = (uintptr_t)__builtin_frame_address(0);
    struct acct_stack *stack = &cache[((hint ^ base << 20) * 0x9e3779b97f4a7c15 >> 32) % ACCT_CACHED_STACKS];
    uintptr_t caller = stack->base == base ? replay(stack) : 0;
    if (caller)
        return caller;
    struct acct_module runtime;
    if (acct_module_find(runtime_function, &runtime) && !runtime.name[0])
        return 0; /* Linked into the executable, its frames cannot be told from the program's. */
    stack->length = 0;
    struct walk walk = {stack, base, runtime_function, .cacheable = true};
    acct_walk_stack(visit, &walk);
    stack->base = walk.cacheable && walk.caller && stack->length ? base : 0;
    return walk.caller;
}
