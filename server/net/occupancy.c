#include "server/net/occupancy.h"

#include <string.h>

occupancy occupancy_create(size_t limit) {
    return (occupancy){
        .counts = json_object(),
        .limit = limit ? limit : DEFAULT_ADDRESS_CONNECTIONS,
        .counts_loopback = limit > 0,
    };
}

void occupancy_clear(occupancy *o) {
    json_decref(o->counts);
}

static size_t add(occupancy *o, const char *name, int change) {
    json_int_t count = json_integer_value(json_object_get(o->counts, name)) + change;
    if (count > 0)
        json_object_set_new(o->counts, name, json_integer(count));
    else
        json_object_del(o->counts, name);
    return (size_t)count;
}

void occupancy_take(occupancy *o, seat *s, const ip_address *address) {
    remote_name name = remote_name_of(address);
    if (strcmp(name.text, s->address.text) == 0)
        return;
    occupancy_leave(o, s);
    if (remote_is_loopback(address) && !o->counts_loopback)
        return;
    size_t count = add(o, name.text, 1);
    *s = (seat){name, .excess = count > o->limit ? count - o->limit : 0};
}

void occupancy_leave(occupancy *o, seat *s) {
    if (s->address.text[0])
        add(o, s->address.text, -1);
    *s = (seat){0};
}

bool occupancy_check(const occupancy *o, const seat *s, fault *f) {
    return s->excess == 0 || fail(f, STATUS_RESOURCE_EXHAUSTED,
                                  "one address may hold at most %zu connections, and %s has them",
                                  o->limit, s->address.text);
}
