// Who is calling, and how far their token lets them go.
#pragma once

#include <stdint.h>

#include "protocol/commands.h"
#include "protocol/fault.h"

enum {
    CALLER_WORLD_SIZE = 65,
    CALLER_PLAYER_SIZE = 129,
    CALLER_ADDRESS_SIZE = 46,
};

// A plain value: copy it freely.
typedef struct caller {
    role role;
    char player[CALLER_PLAYER_SIZE]; // The token's `sub`, else a guest's id. Any UTF-8 text.
    bool is_guest;
    char address[CALLER_ADDRESS_SIZE]; // Where it calls from. Empty for the server's own machine.
    char world[CALLER_WORLD_SIZE];     // The only world that it may reach, or empty for all.
    bool has_token;
    bool is_demo_visit; // Nothing but a demo world lets it in, so it has no role in any other.
    bool has_ops;
    uint64_t ops; // If `has_ops`, a bit for each op that it may use: ask `caller_may_use`.
    bool has_dye;
    double dye[3];     // If `has_dye`, the one colour that it may add.
    double expiry_utc; // Seconds since 1970. Zero is never.
} caller;

// In each of these, a NULL caller is the operator, who may do anything. A refusal is
// STATUS_UNAUTHENTICATED for a caller with no role and no token, else STATUS_PERMISSION_DENIED.

// Whether the caller has at least the role `needed` in that world.
bool caller_check_role(const caller *who, const char *world, role needed, fault *f);
// Whether the caller may create and delete worlds: an admin whose token has no `world` or `ops`.
bool caller_check_manager(const caller *who, fault *f);
// Whether the token's `ops` claim, if there is one, lists the op. The role is a separate question.
bool caller_may_use(const caller *who, command_op op);
