#include "protocol/role.h"

#include <string.h>

static const char *const names[] = {
    [ROLE_NONE] = "none",
    [ROLE_VIEW] = "view",
    [ROLE_PLAY] = "play",
    [ROLE_ADMIN] = "admin",
};

const char *role_name(role r) {
    return names[r];
}

bool role_find(const char *name, role *found) {
    for (role r = ROLE_NONE; r <= ROLE_ADMIN; r++) {
        if (strcmp(name, names[r]) == 0) {
            *found = r;
            return true;
        }
    }
    return false;
}
