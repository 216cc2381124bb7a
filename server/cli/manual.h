// The man page, written from the same tables as --help.
#pragma once

#include "server/cli/subcommand.h"

// Prints sluice(1) to stdout, as roff.
void manual_print(const subcommand *const *subcommands, size_t count);
