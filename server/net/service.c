#include "server/net/service.h"

bool service_is_demo(const service *s, const char *world) {
    return json_object_get(s->demo_worlds, world) && !hub_is_clients_world(s->hub, world);
}

void service_keep_demos(const service *s, json_t *list, const char *key) {
    for (size_t i = json_array_size(list); i-- > 0;)
        if (!service_is_demo(s, json_string_value(json_object_get(json_array_get(list, i), key))))
            json_array_remove(list, i);
}
