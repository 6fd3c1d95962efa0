/* Encodes the fields of a record. */
#pragma once

#include "common.h"

#include <string.h>

enum { ACCT_MAX_VARINT = 10 };

struct acct_buffer {
    uint8_t *start, *next, *end;
    bool overflowed;
};

ACCT_INLINE uint8_t *acct_varint(uint8_t *out, uint64_t value) {
    for (; value >= 0x80; value >>= 7)
        *out++ = (uint8_t)(value | 0x80);
    *out++ = (uint8_t)value;
    return out;
}

/*
 * The same without a branch on the length, which noisy times and addresses would mispredict. These may write zeros
 * after the number, within ACCT_MAX_VARINT.
 */
ACCT_INLINE uint8_t *acct_short_varint(uint8_t *out, uint64_t value) {
    if (ACCT_RARELY(value >> 14))
        return acct_varint(out, value);
    uint64_t more = (value + 0x3f80) >> 14;
    memcpy(out, &(uint16_t){(uint16_t)(value + (value & 0x3f80) + (more << 7))}, sizeof(uint16_t));
    return out + 1 + more;
}

ACCT_INLINE uint8_t *acct_wide_varint(uint8_t *out, uint64_t value) {
    if (ACCT_RARELY(value >> 56))
        return acct_varint(out, value);
    unsigned last = (unsigned)(63 - __builtin_clzll(value | 1)) * 37 >> 8; /* divides by 7 */
    value = (value & 0xfffffff) | value >> 28 << 32;
    value += 3 * (value & 0x0fffc0000fffc000);
    value += value & 0x3f803f803f803f80;
    value |= 0x8080808080808080 & ((UINT64_C(1) << 8 * last) - 1);
    memcpy(out, &value, sizeof value);
    return out + last + 1;
}

ACCT_INLINE uint64_t acct_zigzag(int64_t value) {
    return (uint64_t)value << 1 ^ (uint64_t)(value >> 63);
}

ACCT_INLINE struct acct_buffer acct_buffer_over(uint8_t *bytes, size_t size) {
    return (struct acct_buffer){bytes, bytes, bytes + size, false};
}

ACCT_INLINE void acct_put_number(struct acct_buffer *buffer, uint64_t value) {
    if (ACCT_RARELY(buffer->end - buffer->next < ACCT_MAX_VARINT))
        buffer->overflowed = true;
    else
        buffer->next = acct_varint(buffer->next, value);
}

ACCT_INLINE void acct_put_signed(struct acct_buffer *buffer, int64_t value) {
    acct_put_number(buffer, acct_zigzag(value));
}

/* Null bytes are stored as absent, which differs from empty. */
static inline void acct_put_bytes(struct acct_buffer *buffer, const void *bytes, size_t size) {
    acct_put_number(buffer, bytes ? size + 1 : 0);
    if (!bytes)
        return;
    if ((size_t)(buffer->end - buffer->next) < size) {
        buffer->overflowed = true;
        return;
    }
    memcpy(buffer->next, bytes, size);
    buffer->next += size;
}

static inline void acct_put_string(struct acct_buffer *buffer, const char *text) {
    acct_put_bytes(buffer, text, text ? strlen(text) : 0);
}
