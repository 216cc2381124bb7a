// A lock with a condition to wait on, and the clock of its deadlines.
#pragma once

#include <pthread.h>
#include <stdbool.h>

typedef struct monitor {
    pthread_mutex_t mutex;
    pthread_cond_t changed;
} monitor;

// Seconds from any origin. They run on while the process is stopped.
double monitor_now(void);

void monitor_init(monitor *m);
void monitor_clear(monitor *m);
void monitor_enter(monitor *m);
void monitor_leave(monitor *m);
// Wakes all that wait, and leaves.
void monitor_leave_changed(monitor *m);
// From within it. Returns false once the deadline has passed, and may return true for no reason.
bool monitor_wait(monitor *m, double deadline);
