// The least that sending can cost: a loop that calls write() on each socket, 30 times a second.
#pragma once

#include "protocol/fault.h"

typedef struct bare_plan {
    int sockets;
    int process_count; // That read them.
    size_t message_bytes;
    double seconds;
} bare_plan;

// Finds the processor seconds that a message takes.
bool bare_writes_measure(bare_plan plan, double *seconds_each, fault *f);
