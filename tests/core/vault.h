// A rig whose hub has a fake store, and can be stopped or killed and started again.
#pragma once

#include "tests/core/fake_store.h"
#include "tests/core/rig.h"

// Its triggers open and shut its tap for ever, one with a command that fails, while a paddle spins.
#define BEATING_SCENE                                                                              \
    SMALL_SCENE ", params: {dye_decay: 12}, objects: {" TAP ", " INK                               \
                ", paddle: {type: obstacle, box: {min: [0.1, 0.1], max: [0.3, 0.15]},"             \
                " motion: {spin: 3}},"                                                             \
                " full: {type: trigger, probe: ink, above: 0.5, hold: 0.05, then: [{op: valve,"    \
                " name: tap, opening: 0}, {op: remove, name: nothing}]},"                          \
                " dry: {type: trigger, probe: ink, below: 0.3, then: [{op: valve, name: tap,"      \
                " opening: 1}]}}}"

int vault_set_up(void **fixture);
int vault_tear_down(void **fixture);
#define VAULT_TEST(test) cmocka_unit_test_setup_teardown(test, vault_set_up, vault_tear_down)

fake_store *vault_store(rig *r);
// Lets the writes that nobody awaits be stored.
void vault_linger(rig *r);

// Both leave a new hub that is open, and has not begun. They keep the limits unless given others.
void vault_stop(rig *r, const hub_limits *limits);
// The new hub finds only what had been stored by now.
void vault_kill(rig *r);
// Kills, and begins.
void vault_crash(rig *r);
// Begins with an empty store.
void vault_wipe(rig *r);

void assert_healthy(rig *r);
void assert_unhealthy(rig *r, const char *words);
// Some line of the log has these words.
void assert_logged(rig *r, const char *words);
// The events without `utc`.
json_t *vault_events(rig *r, uint64_t after);
