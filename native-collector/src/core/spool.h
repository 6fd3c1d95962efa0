/* A local file for the open chunks, where the output's file system is not safe for shared mappings. */
#pragma once

#include "guarded_file.h"

bool acct_spool_needed(int output_fd);
bool acct_spool_create(struct acct_guarded_file *spool);
