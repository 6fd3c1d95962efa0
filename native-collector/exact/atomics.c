/* The sanitizer's atomic hooks replace the operation, so these carry it out, in the strongest order. */
#include "hooks.h"

#define ORDER __ATOMIC_SEQ_CST

#define UPDATE(bits, name, builtin) \
    word##bits __tsan_atomic##bits##_##name(volatile word##bits *address, word##bits value, int order) { \
        (void)order; \
        acct_hook_access(address, sizeof value, ACCT_ATOMIC_UPDATE, CALLER); \
        return builtin(address, value, ORDER); \
    }

#define COMPARE(bits, strength) \
    bool __tsan_atomic##bits##_compare_exchange_##strength(volatile word##bits *address, word##bits *expected, \
                                                           word##bits value, int order, int failure_order) { \
        (void)order, (void)failure_order; \
        acct_hook_access(address, sizeof value, ACCT_ATOMIC_UPDATE, CALLER); \
        return __atomic_compare_exchange_n(address, expected, value, false, ORDER, ORDER); \
    }

#define ATOMICS(bits) \
    word##bits __tsan_atomic##bits##_load(const volatile word##bits *address, int order) { \
        (void)order; \
        acct_hook_access(address, sizeof *address, ACCT_ATOMIC_READ, CALLER); \
        return __atomic_load_n(address, ORDER); \
    } \
    void __tsan_atomic##bits##_store(volatile word##bits *address, word##bits value, int order) { \
        (void)order; \
        acct_hook_access(address, sizeof value, ACCT_ATOMIC_WRITE, CALLER); \
        __atomic_store_n(address, value, ORDER); \
    } \
    UPDATE(bits, exchange, __atomic_exchange_n) \
    UPDATE(bits, fetch_add, __atomic_fetch_add) \
    UPDATE(bits, fetch_sub, __atomic_fetch_sub) \
    UPDATE(bits, fetch_and, __atomic_fetch_and) \
    UPDATE(bits, fetch_or, __atomic_fetch_or) \
    UPDATE(bits, fetch_xor, __atomic_fetch_xor) \
    UPDATE(bits, fetch_nand, __atomic_fetch_nand) \
    COMPARE(bits, strong) \
    COMPARE(bits, weak)

/* The 16-byte ones need libatomic, so they are an archive member of their own. */
#ifdef WIDE
typedef unsigned __int128 word128;
ATOMICS(128)
#else
typedef uint8_t word8;
typedef uint16_t word16;
typedef uint32_t word32;
typedef uint64_t word64;
ATOMICS(8)
ATOMICS(16)
ATOMICS(32)
ATOMICS(64)

void __tsan_atomic_thread_fence(int order) {
    (void)order;
    __atomic_thread_fence(ORDER);
}

void __tsan_atomic_signal_fence(int order) {
    (void)order;
    __atomic_signal_fence(ORDER);
}
#endif
