// The system's clocks, which core takes as an argument.
#pragma once

#include "server/core/hub.h"

// Seconds from any origin.
double system_time_monotonic(void);
// Seconds since 1970.
double system_time_utc(void);
// The processor seconds that the calling thread has used.
double system_time_worked(void);
time_source system_time_source(void);
