#include "server/net/service.h"

static bool allows_demo(const service *s) {
    return s->policy.is_loopback && !s->policy.refuses_demo;
}

bool service_has_demo(const service *s) {
    return allows_demo(s) && hub_has_demo(s->hub);
}

bool service_is_demo(const service *s, const char *world) {
    return allows_demo(s) && hub_origin(s->hub, world) == ORIGIN_DEMO;
}

void service_keep_demos(const service *s, json_t *list, const char *key) {
    for (size_t i = json_array_size(list); i-- > 0;)
        if (!service_is_demo(s, json_string_value(json_object_get(json_array_get(list, i), key))))
            json_array_remove(list, i);
}
