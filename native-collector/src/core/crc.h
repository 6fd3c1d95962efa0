#pragma once

#include "common.h"

/* CRC-32C of the bytes from start up to end. */
uint32_t acct_crc(const void *start, const void *end);
