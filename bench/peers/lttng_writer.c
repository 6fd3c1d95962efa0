/* Stands behind the collector's own entry points and writes the same fields as otf2_writer.c to LTTng-UST. */
#include "openacc/call_record.h"

#define LTTNG_UST_TRACEPOINT_CREATE_PROBES
#define LTTNG_UST_TRACEPOINT_DEFINE
#include "lttng_events.h"

ACCT_THREAD_LOCAL bool acct_inside_call;

void acct_call_begin(const struct acct_call *call, struct acct_real *real) {
    (void)real;
    acct_inside_call = true;
    lttng_ust_tracepoint(openacc, begin, call);
}

void acct_call_end(const struct acct_call *call, int64_t result) {
    (void)call, (void)result;
    lttng_ust_tracepoint(openacc, end);
    acct_inside_call = false;
}
