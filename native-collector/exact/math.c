/* GCC merges sines and cosines into these, which would otherwise count as code out of sight. */
#include "hooks.h"

#include <math.h>

#define SINCOS(name, type) \
    void acct_hook_##name(type angle, type *sine, type *cosine) { \
        acct_hook_access(sine, sizeof *sine, ACCT_WRITE, CALLER); \
        acct_hook_access(cosine, sizeof *cosine, ACCT_WRITE, CALLER); \
        name(angle, sine, cosine); \
    }

SINCOS(sincos, double)
SINCOS(sincosf, float)
