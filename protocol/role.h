// What a caller may do. Each role includes the one before, so they compare with `<`.
#pragma once

#include <stdbool.h>

typedef enum role {
    ROLE_NONE,
    ROLE_VIEW,
    ROLE_PLAY,
    ROLE_ADMIN,
} role;

const char *role_name(role r);
// Knows "none" too.
bool role_find(const char *name, role *found);
