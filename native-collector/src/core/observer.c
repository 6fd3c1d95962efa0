#include "observer.h"

struct acct_observer *acct_observers;
bool acct_operations_observed;

void acct_observe(struct acct_observer *observer) {
    if (observer->begin || observer->end)
        __atomic_store_n(&acct_operations_observed, true, __ATOMIC_RELAXED);
    observer->next = __atomic_load_n(&acct_observers, __ATOMIC_ACQUIRE);
    while (!__atomic_compare_exchange_n(&acct_observers, &observer->next, observer, true, __ATOMIC_RELEASE,
                                        __ATOMIC_ACQUIRE))
        continue;
}
