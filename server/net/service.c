#include "server/net/service.h"

#include <time.h>

double service_utc(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

bool service_is_demo(const service *s, const char *world) {
    return json_object_get(s->demo_worlds, world) != NULL;
}
