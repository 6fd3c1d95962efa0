#include "caller.h"

#include "loader.h"
#include "module.h"
#include "runtime.h"

enum { MAX_FRAMES = 64 };

struct walk {
    struct acct_stack_mark *stack;
    uintptr_t runtime_function, caller;
    size_t frames;
    bool cacheable;
};

static _Unwind_Reason_Code visit(struct _Unwind_Context *context, void *argument) {
    struct walk *walk = argument;
    uintptr_t address = _Unwind_GetIP(context);
    struct acct_module module;
    if (++walk->frames > MAX_FRAMES || !acct_module_find(address, &module))
        return _URC_END_OF_STACK;
    walk->cacheable = walk->cacheable && acct_mark_frame(walk->stack, context, address);
    if (acct_module_holds(&module, (uintptr_t)visit, 1, 0) ||
        acct_module_holds(&module, walk->runtime_function, 1, 0) || acct_is_runtime_library(module.name))
        return _URC_NO_REASON;
    walk->caller = address;
    return _URC_END_OF_STACK;
}

__attribute__((noinline)) uintptr_t acct_find_caller(struct acct_stack_mark cache[ACCT_CACHED_STACKS], uint64_t hint,
                                                     uintptr_t runtime_function) {
    uintptr_t base = (uintptr_t)__builtin_frame_address(0);
    struct acct_stack_mark *stack = &cache[((hint ^ base << 20) * 0x9e3779b97f4a7c15 >> 32) % ACCT_CACHED_STACKS];
    if (acct_is_same_stack(stack, base))
        return stack->frames[stack->count - 1].address;
    struct acct_module runtime;
    if (acct_module_find(runtime_function, &runtime) && !runtime.name[0])
        return 0; /* Linked into the executable, its frames cannot be told from the program's. */
    stack->base = base;
    stack->count = 0;
    struct walk walk = {stack, runtime_function, .cacheable = true};
    acct_walk_stack(visit, &walk);
    stack->base = walk.cacheable && walk.caller && stack->count ? base : 0;
    return walk.caller;
}
