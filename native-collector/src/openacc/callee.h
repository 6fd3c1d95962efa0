#pragma once

#include "../core/common.h"

/*
 * The function that the instruction before a return address called, unless that is the collector or cannot be told.
 * A directive at the end of a function compiles to a jump, and then only this shows which function it was.
 */
uintptr_t acct_callee(uintptr_t return_address);
