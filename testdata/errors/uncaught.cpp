#include "acct.h"

#include <stdexcept>

static void load(int cells) {
    if (cells > 0)
        throw std::out_of_range("no such cell"); // throws
}

int main(int argc, char **) {
    acct_region_begin("load");
    acct_expect("page-faults", 1);
    acct_region_end();
    load(argc);
}
