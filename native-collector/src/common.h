#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define ACCT_EXPORT __attribute__((visibility("default")))
#define ACCT_INLINE static inline __attribute__((always_inline))
/* The other models may allocate on a thread's first access. */
#define ACCT_THREAD_LOCAL _Thread_local __attribute__((tls_model("initial-exec")))
#define ACCT_RARELY(condition) __builtin_expect(!!(condition), 0)
#define ACCT_COUNT(array) (sizeof(array) / sizeof(array)[0])
#define ACCT_RETURN_ADDRESS ((uintptr_t)__builtin_return_address(0))

static inline size_t acct_round_up(size_t size, size_t unit) {
    return (size + unit - 1) / unit * unit;
}
