#include "interval.h"

#include "../core/common.h"

#include <stdlib.h>
#include <string.h>

uint64_t acct_interval_of(const char *text) {
    static const struct {
        const char *name;
        double ns;
    } units[] = {{"us", 1e3}, {"ms", 1e6}, {"", 1e6}, {"s", 1e9}};
    char *unit;
    double number = strtod(text, &unit);
    for (size_t i = 0; i < ACCT_COUNT(units); i++) {
        double ns = number * units[i].ns;
        if (strcmp(unit, units[i].name) == 0 && ns >= 1e6 && ns <= 3600e9)
            return (uint64_t)ns;
    }
    return 0;
}
