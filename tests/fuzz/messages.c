// A message in either format, read, written again, and given to a small world. The first byte
// chooses the format, the world and the sender.

#include <stdlib.h>
#include <string.h>

#include "protocol/wire.h"
#include "sim/scene/load.h"
#include "tests/fuzz/fuzz.h"

#define OBJECTS                                                                                    \
    "objects: {tap: {type: emitter, point: [0.5, 0.5], dye: [1, 0, 0]}, a: {type: obstacle, "      \
    "circle: {center: [0.2, 0.2], radius: 0.1}}, ink: {type: probe, point: [0.5, 0.5]}}}"

static const char *const worlds[] = {
    "{kind: grid, size: [1, 1], cells: [8, 8], " OBJECTS,
    "{kind: liquid, size: [1, 1], spacing: 0.125, " OBJECTS,
    ("{kind: pipes, size: [1, 1], cells: [8, 8], objects: {a: {type: pipe, box: {min: [0, 0.4], "
     "max: [1, 0.6]}}, tap: {type: inlet, point: [0.1, 0.5], pressure: 100}, out: {type: outlet, "
     "point: [0.9, 0.5]}}}"),
    ("{kind: swarm, behavior: boids, size: [1, 1], cells: [8, 8], count: 30, objects: {a: {type: "
     "attractor, point: [0.5, 0.5]}}}"),
};

static const char *choose_world(uint8_t bits) {
    if (bits & 16)
        return worlds[3];
    return worlds[bits & 8 ? 2 : bits >> 1 & 1];
}

static void check_round_trip(wire_format format, const json_t *message) {
    fault f;
    byte_buffer written = {0};
    wire_write(format, message, &written);
    json_t *again = wire_read(format, written.data, written.length, &f);
    CHECK(again);
    json_decref(again);
    byte_buffer_clear(&written);
}

static void apply(const char *world, const caller *who, const json_t *message) {
    fault f;
    scene *s =
        scene_load(&(document_source){"world", world, strlen(world)}, &(load_options){0}, &f);
    playback *p = fuzz_start(checkpoint_create(edition_create(s, NULL)));
    CHECK(p);
    playback_apply(p, who, message, &f);
    fuzz_finish(p);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const caller player = {ROLE_PLAY, "player", .has_token = true};
    if (size == 0)
        return 0;
    fault f;
    wire_format format = bytes[0] & 1 ? WIRE_JSON : WIRE_MSGPACK;
    json_t *message = wire_read(format, bytes + 1, size - 1, &f);
    if (!message) {
        json_decref(wire_read_id(format, bytes + 1, size - 1));
        return 0;
    }
    check_round_trip(WIRE_JSON, message);
    check_round_trip(WIRE_MSGPACK, message);
    if (json_object_get(message, "op"))
        apply(choose_world(bytes[0]), bytes[0] & 4 ? &player : NULL, message);
    json_decref(message);
    return 0;
}
