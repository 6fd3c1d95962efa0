/* C++'s operator new and new[]. */
#include "hooks.h"

void *_Znwm(size_t size);
void *_Znam(size_t size);

void *acct_hook__Znwm(size_t size) {
    return acct_hook_allocated(_Znwm(size), size);
}

void *acct_hook__Znam(size_t size) {
    return acct_hook_allocated(_Znam(size), size);
}
