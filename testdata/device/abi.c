// Compiles only if the collector's view of CUPTI's activity records agrees with the toolkit's headers.
#include "../../native-collector/src/cuda/activity_records.h"
#include <cupti.h>

#define SAME(ours, field, theirs, their_field) \
    _Static_assert(offsetof(struct acct_activity_##ours, field) == offsetof(CUpti_Activity##theirs, their_field), \
                   #field)
#define TIMED(ours, theirs) \
    SAME(ours, start, theirs, start); \
    SAME(ours, end, theirs, end); \
    SAME(ours, device, theirs, deviceId); \
    SAME(ours, stream, theirs, streamId)

TIMED(kernel, Kernel9);
SAME(kernel, grid, Kernel9, gridX);
SAME(kernel, correlation, Kernel9, correlationId);
SAME(kernel, name, Kernel9, name);
TIMED(copy, Memcpy5);
SAME(copy, direction, Memcpy5, copyKind);
SAME(copy, source_memory, Memcpy5, srcKind);
SAME(copy, target_memory, Memcpy5, dstKind);
SAME(copy, bytes, Memcpy5, bytes);
SAME(copy, correlation, Memcpy5, correlationId);
TIMED(copy, Memset4);
SAME(copy, bytes, Memset4, bytes);
SAME(copy, correlation, Memset4, correlationId);
TIMED(copy, MemcpyPtoP4);
SAME(copy, peer_correlation, MemcpyPtoP4, correlationId);
_Static_assert(+ACCT_ACTIVITY_COPY == +CUPTI_ACTIVITY_KIND_MEMCPY, "");
_Static_assert(+ACCT_ACTIVITY_FILL == +CUPTI_ACTIVITY_KIND_MEMSET, "");
_Static_assert(+ACCT_ACTIVITY_KERNEL == +CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL, "");
_Static_assert(+ACCT_ACTIVITY_PEER_COPY == +CUPTI_ACTIVITY_KIND_MEMCPY2, "");
