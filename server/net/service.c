#include "server/net/service.h"

bool service_is_demo(const service *s, const char *world) {
    return json_object_get(s->demo_worlds, world) && !hub_is_clients_world(s->hub, world);
}
