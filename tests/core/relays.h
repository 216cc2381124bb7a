// What the tests of fronts and nodes share.
#pragma once

#include "tests/core/fake_cluster.h"
#include "tests/core/remote.h"

#define JET                                                                                        \
    "jet: {type: emitter, circle: {center: [0.3, 0.5], radius: 0.1}, velocity: [1, 0.2],"          \
    " dye: [1, 0.5, 0]}"
#define JET_SCENE SMALL_SCENE ", objects: {" JET "}}"
// It crosses its threshold again and again by itself.
#define BELL_SCENE                                                                                 \
    SMALL_SCENE                                                                                    \
    ", objects: {" JET ", buoy: {type: obstacle, circle: {center: [0.7, 0.5], radius:"             \
    " 0.05}, motion: {orbit: {center: [0.7, 0.6], period: 0.5}}}, x: {type: probe, of:"            \
    " buoy, measure: position.x}, bell: {type: trigger, probe: x, above: 0.7}}}"
#define ROCK "object: {type: obstacle, circle: {center: [0.8, 0.2], radius: 0.05}}"
#define DYE "{codec: compact, fields: [dye]}"

static const remote_options at_home = {.acks_per_second = 5};

// Two nodes, of which the first has the world "w".
static inline fake_cluster *start(rig *r, const char *text, bool is_paused) {
    fake_cluster *all = fake_cluster_create(r);
    fake_member *first = fake_cluster_add_node(all);
    fake_cluster_add_node(all);
    fake_node_create(first, "w", text, is_paused);
    return all;
}

static inline client *enter(rig *r, const caller *who, const char *subscription) {
    client *c = rig_attach(r, (peer_options){.caller = who, .format = WIRE_JSON}, subscription);
    rig_settle(r);
    return c;
}
