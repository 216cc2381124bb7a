#include "server/core/access.h"

#include <string.h>

#include "protocol/text.h"

_Static_assert(OP_COUNT <= 64, "a caller has one bit for each op");

static bool check_rank(const caller *who, role needed, fault *f) {
    if (who->role >= needed)
        return true;
    if (who->role == ROLE_NONE && !who->has_token)
        return fail(f, STATUS_UNAUTHENTICATED,
                    "this needs a token with the role %s; `sluice token --role %s` prints one",
                    role_name(needed), role_name(needed));
    return fail(f, STATUS_PERMISSION_DENIED, "this needs the role %s, and yours is %s",
                role_name(needed), role_name(who->role));
}

bool caller_check_role(const caller *who, const char *world, role needed, fault *f) {
    if (!who)
        return true;
    if (who->world[0] && strcmp(who->world, world) != 0)
        return fail(f, STATUS_PERMISSION_DENIED, "the token is for the world \"%s\", not %s",
                    who->world, text_quote(world).text);
    return check_rank(who, needed, f);
}

bool caller_check_manager(const caller *who, fault *f) {
    if (!who)
        return true;
    if (!check_rank(who, ROLE_ADMIN, f))
        return false;
    if (who->world[0] || who->has_ops)
        return fail(f, STATUS_PERMISSION_DENIED,
                    "creating and deleting worlds need an admin token without `world` or `ops`");
    return true;
}

bool caller_may_use(const caller *who, command_op op) {
    return !who || !who->has_ops || (who->ops >> op & 1);
}
