#include "server/core/kicks.h"

#include <math.h>
#include <string.h>

#include "server/core/hub_private.h"
#include "server/core/memo.h"
#include "server/core/peer_private.h"

enum {
    KEPT_KICKS = 1024
};

static double seconds_left(const json_t *kick, double utc) {
    return json_number_value(json_object_get(kick, "until")) - utc;
}

static void forget_ended(world *w, double utc) {
    const char *player;
    json_t *kick;
    void *next;
    json_object_foreach_safe(w->kicks, next, player, kick) {
        if (seconds_left(kick, utc) <= 0)
            json_object_del(w->kicks, player);
    }
}

void kicks_add(world *w, const char *player, double seconds) {
    double utc = hub_utc(w->hub);
    json_t *kick = json_pack("{s:f, s:O*}", "until", utc + seconds, "address",
                             json_object_get(json_object_get(w->kicks, player), "address"));
    fault reason;
    fail(&reason, STATUS_PERMISSION_DENIED, "an admin has kicked you out of the world");
    FOR_EACH_PEER(p, w) {
        if (strcmp(p->caller.player, player) != 0)
            continue;
        if (p->caller.is_guest && p->caller.address[0])
            json_object_set_new(kick, "address", json_string(p->caller.address));
        peer_end(p, &reason);
    }
    json_decref(memo_put(w->kicks, KEPT_KICKS, player, kick));
    forget_ended(w, utc);
}

bool kicks_check(const json_t *kicks, const caller *who, double utc, fault *f) {
    if (!who || who->role == ROLE_ADMIN)
        return true;
    double left = 0;
    const char *player;
    const json_t *kick;
    TREE_FOR_EACH(kicks, player, kick) {
        const char *address = json_string_value(json_object_get(kick, "address"));
        if (strcmp(player, who->player) == 0 ||
            (who->is_guest && address && strcmp(address, who->address) == 0))
            left = fmax(left, seconds_left(kick, utc));
    }
    return left == 0 ||
           fail(f, STATUS_PERMISSION_DENIED,
                "an admin has kicked you out of the world, for %.0f more seconds", ceil(left));
}
