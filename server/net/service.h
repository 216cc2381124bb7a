// What every route works with.
#pragma once

#include "server/core/hub.h"
#include "server/net/admission.h"

typedef struct service {
    hub *hub;
    executor executor;
    access_policy policy;
    json_t *demo_worlds; // A set of names: the worlds that callers without a token may play in.
    bool is_stopping;
} service;

bool service_is_demo(const service *s, const char *world);
