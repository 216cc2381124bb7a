// What one caller may take of a server, so that a flood harms only its sender. Admins have no
// limit. A guest can take any number of ids, so the guests of an address also share a larger one.
// docs/limits.md has the figures.
#pragma once

#include "server/core/hub.h"

enum {
    QUOTA_COMMANDS_PER_SECOND = 2400,
    QUOTA_BURST_SECONDS = 2,
    QUOTA_PLAYERS_PER_ADDRESS = 4,
    QUOTA_STROKES = 512, // In one tick of one world,
    QUOTA_COVER = 64,    // and how many times over they may cover it.
    QUOTA_READS = 64,    // In one array.
    // A world forgets its oldest keys, so nobody may add them fast enough to undo another's retry.
    QUOTA_KEYS_PER_SECOND = 60,
    QUOTA_KEYS_AT_ONCE = 1024,
    // What these count as, in commands.
    QUOTA_DOWNLOAD_COST = 20,
    QUOTA_UPLOAD_COST = 200,
};

// Fails for a caller who has used up their commands. Else they may make one more request, of any
// cost, and then wait that off.
bool quota_check(hub *h, const struct caller *who, fault *f);
void quota_spend(hub *h, const struct caller *who, double commands);
// For a front, which passes a request on unread: checks, and spends the more of its commands and
// its kilobytes, so that no caller can fill the way to the nodes.
bool quota_take_passage(hub *h, const struct caller *who, size_t commands, size_t bytes, fault *f);
// Counts time that the loop has spent on the caller, and returns for how many seconds nothing more
// of theirs should be read.
double quota_spend_time(hub *h, const struct caller *who, double seconds);
// Fails for one who should not be read now.
bool quota_check_time(hub *h, const struct caller *who, fault *f);

// For the rest of core

struct action;
struct transaction;

typedef struct quotas {
    struct account *accounts;
    double commands_per_second;
} quotas;

// Zero is the default rate.
void quotas_init(quotas *all, double commands_per_second);
void quotas_clear(quotas *all);

// The strokes of a player, or of an address's guests.
typedef struct stroke_load {
    size_t count;
    double cover;
} stroke_load;

// The gate's two passes, for a command that the op's own have let through.
bool quota_stage(struct transaction *t, const struct action *a, fault *f);
void quota_commit(const struct transaction *t, const struct action *a);
