#include "server/net/system_time.h"

#include <time.h>

static double read_clock(clockid_t which) {
    struct timespec now;
    clock_gettime(which, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double system_time_monotonic(void) {
    return read_clock(CLOCK_MONOTONIC);
}

double system_time_utc(void) {
    return read_clock(CLOCK_REALTIME);
}

static double read_monotonic(void *context) {
    (void)context;
    return system_time_monotonic();
}

static double read_utc(void *context) {
    (void)context;
    return system_time_utc();
}

double system_time_worked(void) {
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

time_source system_time_source(void) {
    return (time_source){
        .monotonic = read_monotonic, .utc = read_utc, .worked = system_time_worked};
}
