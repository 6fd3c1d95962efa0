/* libgfortran's I/O and packing. Its functions that end in _write serve WRITE and PRINT, and so read memory. */
#include "hooks.h"

enum { MOST_DIMENSIONS = 15 };

/* An x87 number of kind 10 is stored in 16 bytes, of which only 10 are used. */
#define SCALAR(name, size_type, bytes, mode) \
    void _gfortran_transfer_##name(void *io, void *address, size_type kind); \
    void acct_hook__gfortran_transfer_##name(void *io, void *address, size_type kind) { \
        acct_hook_access(address, (size_t)(bytes), mode, CALLER); \
        _gfortran_transfer_##name(io, address, kind); \
    }

#define BOTH_WAYS(name, size_type, bytes) \
    SCALAR(name, size_type, bytes, ACCT_WRITE) \
    SCALAR(name##_write, size_type, bytes, ACCT_READ)

BOTH_WAYS(integer, int, kind)
BOTH_WAYS(logical, int, kind)
BOTH_WAYS(real, int, kind)
BOTH_WAYS(complex, int, kind == 10 ? 26 : 2 * kind)
BOTH_WAYS(character, size_t, kind)

static void touch_array(const struct acct_fortran_array *array, enum acct_mode mode, uintptr_t code) {
    ptrdiff_t extents[MOST_DIMENSIONS], size = (ptrdiff_t)array->element_size, count = 1;
    if (!acct_collector || !array->base || array->rank > MOST_DIMENSIONS)
        return;
    for (int i = 0; i < array->rank; i++) {
        extents[i] = array->dimensions[i].upper - array->dimensions[i].lower + 1;
        if (extents[i] <= 0)
            return;
        count *= extents[i];
    }
    /* libgfortran steps by the element size, not by the span. */
    ptrdiff_t run = array->rank > 0 && array->dimensions[0].stride == 1 ? extents[0] : 1;
    for (ptrdiff_t element = 0; element < count; element += run) {
        ptrdiff_t offset = 0, rest = element;
        for (int i = 0; i < array->rank; rest /= extents[i++])
            offset += rest % extents[i] * array->dimensions[i].stride;
        acct_hook_access(array->base + offset * size, (size_t)(run * size), mode, code);
    }
}

#define ARRAY(name, mode) \
    void _gfortran_transfer_##name(void *io, struct acct_fortran_array *array, int kind, size_t length); \
    void acct_hook__gfortran_transfer_##name(void *io, struct acct_fortran_array *array, int kind, size_t length) { \
        touch_array(array, mode, CALLER); \
        _gfortran_transfer_##name(io, array, kind, length); \
    }

ARRAY(array, ACCT_WRITE)
ARRAY(array_write, ACCT_READ)

BLIND_SPOT(packing, "the copy of an array section for a call (`_gfortran_internal_pack`)", true);

/* A contiguous array is passed as it is. A copy is no certain read, as the callee may only overwrite it. */
void *_gfortran_internal_pack(struct acct_fortran_array *array);
void *acct_hook__gfortran_internal_pack(struct acct_fortran_array *array) {
    void *packed = _gfortran_internal_pack(array);
    if (packed != array->base)
        packing.taken = true;
    return packed;
}

/* The start of an I/O statement's parameters (libgfortran/io/io.h). The part from `record` on is READ's and WRITE's. */
struct statement {
    int32_t flags, unit;
    const char *file;
    int32_t line;
    size_t message_length;
    char *message;
    int32_t *status;
    int64_t record;
    void *size, *length, *internal_array, *format;
    size_t format_length, advance_length;
    char *advance, *internal_unit;
    size_t internal_length;
};

enum { HAS_STATUS = 1 << 5, HAS_INTERNAL_UNIT = 1 << 14 };

#define STATEMENT(name, has_unit, mode) \
    void _gfortran_st_##name(struct statement *statement); \
    void acct_hook__gfortran_st_##name(struct statement *statement) { \
        if (statement->flags & HAS_STATUS) \
            acct_hook_access(statement->status, sizeof *statement->status, ACCT_WRITE, CALLER); \
        if (has_unit && statement->flags & HAS_INTERNAL_UNIT) \
            acct_hook_access(statement->internal_unit, statement->internal_length, mode, CALLER); \
        _gfortran_st_##name(statement); \
    }

STATEMENT(write, true, ACCT_WRITE)
STATEMENT(read, true, ACCT_READ)
STATEMENT(open, false, ACCT_READ)
STATEMENT(close, false, ACCT_READ)
STATEMENT(flush, false, ACCT_READ)
STATEMENT(rewind, false, ACCT_READ)
