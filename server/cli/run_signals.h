// Lets a run stop between two ticks when it is interrupted.
#pragma once

#include <stdbool.h>

// From here on SIGINT and SIGTERM are only noted, though a second SIGINT ends the program at once.
// A file past the size limit is a failed write.
void run_signals_catch(void);
bool run_signals_ask_to_stop(void);
// Ends the program by the signal that was noted, if any, so that a shell's loop stops too.
void run_signals_pass_on(void);
