/* Library functions that read text or bytes. Each notes the bytes that decide its result, as no others are sure to be
 * read. */
#include "hooks.h"

#include <stdlib.h>
#include <string.h>

static void note_read(const void *address, size_t size, uintptr_t code) {
    if (address && (ptrdiff_t)size > 0)
        acct_hook_access(address, size, ACCT_READ, code);
}

void acct_hook_string(const char *text, size_t most, uintptr_t code) {
    size_t length = text ? strnlen(text, most) : 0;
    note_read(text, length + (length < most), code);
}

static void note_compared(const char *a, const char *b, size_t most, bool ends_at_zero, uintptr_t code) {
    size_t same = 0;
    while (same < most && a[same] == b[same] && (a[same] || !ends_at_zero))
        same++;
    note_read(a, same + (same < most), code);
    note_read(b, same + (same < most), code);
}

/* With optimization, glibc's headers turn atoi and its like into strtol and strtod. */
#define NUMBER(name, type, parameters, result, end) \
    type acct_hook_##name parameters { \
        char *stop = (char *)text, **wanted = end; \
        type number = (type)result; \
        note_read(text, (size_t)(stop - text) + 1, CALLER); \
        if (wanted) { \
            acct_hook_access(wanted, sizeof *wanted, ACCT_WRITE, CALLER); \
            *wanted = stop; \
        } \
        return number; \
    }

NUMBER(strtol, long, (const char *text, char **end, int base), strtol(text, &stop, base), end)
NUMBER(strtod, double, (const char *text, char **end), strtod(text, &stop), end)
NUMBER(atoi, int, (const char *text), strtol(text, &stop, 10), NULL)
NUMBER(atol, long, (const char *text), strtol(text, &stop, 10), NULL)
NUMBER(atof, double, (const char *text), strtod(text, &stop), NULL)

/* The start of libstdc++'s std::string. */
struct string {
    const char *data;
    size_t size;
};

static void note_compared_to(const struct string *one, const char *other, size_t size, uintptr_t code) {
    note_compared(one->data, other, size < one->size ? size : one->size, false, code);
}

/* Its arguments are up to six integers or pointers, a to f. It is weak, as few programs have all of them. */
#define WORDS void *a, void *b, void *c, void *d, void *e, void *f
#define READER(name, reads) \
    __attribute__((weak, visibility("default"))) intptr_t real_##name(WORDS) __asm__(#name); \
    intptr_t acct_hook_##name(WORDS) { \
        if (acct_collector) { \
            reads; \
        } \
        return real_##name(a, b, c, d, e, f); \
    }

#define TEXT(text) acct_hook_string(text, SIZE_MAX, CALLER)
#define BYTES(address, size) note_read(address, (size_t)(size), CALLER)
#define STRING(word) ((const struct string *)(word))

READER(strlen, TEXT(a))
READER(puts, TEXT(a))
READER(fputs, TEXT(a))
READER(perror, TEXT(a))
READER(getenv, TEXT(a))
READER(fopen, TEXT(a); TEXT(b))
READER(write, BYTES(b, c))
READER(strchr, BYTES(a, strchrnul(a, (int)(intptr_t)b) - (char *)a + 1))
READER(memcmp, note_compared(a, b, (size_t)c, false, CALLER))
READER(strncmp, note_compared(a, b, (size_t)c, true, CALLER))
READER(strcmp, note_compared(a, b, SIZE_MAX, true, CALLER))

/* std::ostream's write and its << for text, and std::string's compare. */
READER(_ZNSo5writeEPKcl, BYTES(b, c))
READER(_ZSt16__ostream_insertIcSt11char_traitsIcEERSt13basic_ostreamIT_T0_ES6_PKS3_l, BYTES(b, c))
READER(_ZStlsISt11char_traitsIcEERSt13basic_ostreamIcT_ES5_PKc, TEXT(b))
READER(_ZStlsIcSt11char_traitsIcESaIcEERSt13basic_ostreamIT_T0_ES7_RKNSt7__cxx1112basic_stringIS4_S5_T1_EE,
       BYTES(STRING(b)->data, STRING(b)->size))
READER(_ZNKSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE7compareEPKc, note_compared_to(a, b, strlen(b), CALLER))
READER(_ZNKSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE7compareERKS4_,
       note_compared_to(a, STRING(b)->data, STRING(b)->size, CALLER))

/* In Fortran an operation uses the whole of a string. */
READER(_gfortran_string_len_trim, BYTES(b, a))
READER(_gfortran_string_trim, BYTES(d, c))
READER(_gfortran_string_index, BYTES(b, a); BYTES(d, c))
READER(_gfortran_compare_string, BYTES(b, a); BYTES(d, c))
READER(_gfortran_concat_string, BYTES(d, c); BYTES(f, e))
READER(_gfortran_select_string, BYTES(c, d))
READER(_gfortran_stop_string, BYTES(a, b))
READER(_gfortran_error_stop_string, BYTES(a, b))
