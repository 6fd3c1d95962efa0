#include "crc.h"

#include <string.h>

static uint32_t by_table(uint32_t crc, const uint8_t *next, const uint8_t *end) {
    static const uint32_t nibbles[16] = {0x00000000, 0x105ec76f, 0x20bd8ede, 0x30e349b1, 0x417b1dbc, 0x5125dad3,
                                         0x61c69362, 0x7198540d, 0x82f63b78, 0x92a8fc17, 0xa24bb5a6, 0xb21572c9,
                                         0xc38d26c4, 0xd3d3e1ab, 0xe330a81a, 0xf36e6f75};
    for (; next < end; next++) {
        crc ^= *next;
        crc = crc >> 4 ^ nibbles[crc & 15];
        crc = crc >> 4 ^ nibbles[crc & 15];
    }
    return crc;
}

#if defined(__x86_64__)
#include <nmmintrin.h>
#define HARDWARE __attribute__((target("sse4.2")))
#define HAS_HARDWARE() (__builtin_cpu_init(), __builtin_cpu_supports("sse4.2"))
#define ADD_WORD(crc, word) (uint32_t) _mm_crc32_u64(crc, word)
#elif defined(__aarch64__)
#include <arm_acle.h>
#include <sys/auxv.h>
#define HARDWARE __attribute__((target("+crc")))
#define HAS_HARDWARE() (getauxval(AT_HWCAP) & HWCAP_CRC32)
#define ADD_WORD(crc, word) __crc32cd(crc, word)
#else
#define HARDWARE
#define HAS_HARDWARE() false
#define ADD_WORD(crc, word) (crc)
#endif

HARDWARE static uint32_t by_hardware(uint32_t crc, const uint8_t *next, const uint8_t *end) {
    for (uint64_t word; end - next >= 8; next += 8) {
        memcpy(&word, next, 8);
        crc = ADD_WORD(crc, word);
    }
    return by_table(crc, next, end);
}

uint32_t acct_crc(const void *start, const void *end) {
    return ~(HAS_HARDWARE() ? by_hardware : by_table)(~0u, start, end);
}
