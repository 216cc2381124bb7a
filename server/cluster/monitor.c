#include "server/cluster/monitor.h"

#include <math.h>
#include <time.h>

double monitor_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void monitor_init(monitor *m) {
    pthread_mutex_init(&m->mutex, NULL);
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(&m->changed, &attributes);
    pthread_condattr_destroy(&attributes);
}

void monitor_clear(monitor *m) {
    pthread_cond_destroy(&m->changed);
    pthread_mutex_destroy(&m->mutex);
}

void monitor_enter(monitor *m) {
    pthread_mutex_lock(&m->mutex);
}

void monitor_leave(monitor *m) {
    pthread_mutex_unlock(&m->mutex);
}

void monitor_leave_changed(monitor *m) {
    pthread_cond_broadcast(&m->changed);
    monitor_leave(m);
}

bool monitor_wait(monitor *m, double deadline) {
    if (isinf(deadline))
        return pthread_cond_wait(&m->changed, &m->mutex) == 0;
    struct timespec until = {(time_t)deadline, (long)(fmod(deadline, 1) * 1e9)};
    return pthread_cond_timedwait(&m->changed, &m->mutex, &until) == 0;
}
