// A face's departure point in one word, as two half-precision floats. They say how far it lies
// from where a straight path would end, which in a smooth flow is little, and so loses nothing that
// matters. Where that is over a cell they say how far it lies from the face, and the lowest bit is
// set. They then fall a little short, so as never to reach into a wall that the path ended at.
#ifndef SHADERS_GRID_FLOW_PATH_H
#define SHADERS_GRID_FLOW_PATH_H

#include "shaders/grid/faces.h"
#include "shaders/grid/ways.h"

#define packed_path uint
// A path when a kernel reads it, and the bits of a float once it has written it.
#define path_then_float uint

// `start` is the velocity at `p`.
FORMULA packed_path pack_path(vec2 p, vec2 start, vec2 departure) {
    vec2 way = moved(departure, p, -1.0f);
    int is_far = longest_side(moved(way, start, 1.0f)) > 1.0f ? 1 : 0;
    vec2 kept = moved(way, start, to_float(1 - is_far));
    float scale = 1.0f - 0.0005f * to_float(is_far);
    kept = vec2(bounded_speed(scale * kept.x), bounded_speed(scale * kept.y));
    return (pack_halves(kept) & ~1u) | to_uint(is_far);
}

FORMULA vec2 unpack_path(vec2 p, vec2 start, packed_path path) {
    vec2 way = moved(unpack_halves(path & ~1u), start, to_float(to_int(path & 1u) - 1));
    return moved(p, way, 1.0f);
}

#endif
