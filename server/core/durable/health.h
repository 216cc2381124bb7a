// What has gone wrong with a hub's checkpoints. `hub_check_health` adds the store and the device.
#pragma once

#include "server/core/hub.h"

// Zero is a sound one.
typedef struct health {
    bool cannot_write_files;
    bool has_found_damage;
    double damage_time;
} health;

// Takes the outcome of writing a checkpoint: NULL for success.
void health_note_file(hub *h, const fault *f);
// Logs that something stored for the world is of no use, and fails the health check for a minute.
void health_note_damage(hub *h, const char *world_name, const fault *f);
// Fails with `unavailable` while the hub can make no change that would last.
bool health_check_changes(const hub *h, fault *f);
bool health_allows_ticks(const hub *h);
