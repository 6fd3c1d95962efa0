/* LTTng-UST includes this several times, with its macros defined anew. */
#undef LTTNG_UST_TRACEPOINT_PROVIDER
#define LTTNG_UST_TRACEPOINT_PROVIDER openacc
#undef LTTNG_UST_TRACEPOINT_INCLUDE
#define LTTNG_UST_TRACEPOINT_INCLUDE "lttng_events.h"

#if !defined(LTTNG_EVENTS_H) || defined(LTTNG_UST_TRACEPOINT_HEADER_MULTI_READ)
#define LTTNG_EVENTS_H

#include <lttng/tracepoint.h>

// clang-format off
LTTNG_UST_TRACEPOINT_EVENT(openacc, begin, LTTNG_UST_TP_ARGS(const struct acct_call *, call), LTTNG_UST_TP_FIELDS(
    lttng_ust_field_integer(uint64_t, caller, call->caller)
    lttng_ust_field_integer(int32_t, queue, call->async)
    lttng_ust_field_integer(int32_t, wait, call->wait_count ? call->waits[0] : 0)
    lttng_ust_field_integer(uint64_t, address, call->maps.count ? (uintptr_t)call->maps.addresses[0] : 0)
    lttng_ust_field_integer(uint64_t, size, call->maps.count ? call->maps.sizes[0] : 0)
    lttng_ust_field_integer(uint16_t, kind, call->maps.count ? call->maps.kinds[0] : 0)))
LTTNG_UST_TRACEPOINT_EVENT(openacc, end, LTTNG_UST_TP_ARGS(), LTTNG_UST_TP_FIELDS())
// clang-format on

#endif

#include <lttng/tracepoint-event.h>
