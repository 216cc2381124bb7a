// Corrects a node of the flow by the picture itself, with one step of Lucas and Kanade (1981).
// Reads `source`, `predicted` and `traced`.
#ifndef SHADERS_FILM_REFINE_H
#define SHADERS_FILM_REFINE_H

#include "shaders/film/element.h"

// In pixels. Slopes say little about what lies further off.
#define LONGEST_SHIFT 2.0f
#define EDGE_DAMPING 0.05f

#ifdef GLSL
#define elements_of(t) vec4(unpacked(t), 0.0)
#else
// By way of 32 bits, or GCC converts them one by one.
FORMULA vec4 elements_of(texel t) {
    typedef int16_t shorts __attribute__((vector_size(8)));
    typedef int32_t longs __attribute__((vector_size(16)));
    shorts own;
    __builtin_memcpy(&own, &t, sizeof own);
    return __builtin_convertvector(__builtin_convertvector(own, longs), vec4);
}
#endif

FORMULA float channel_sum(vec4 v) {
    return v[0] + v[1] + v[2];
}

// The shift, in pixels, that best lays the prediction on the source around a node. Every other
// pixel counts, as much as the node moves it.
FORMULA vec2 best_shift(READS(texel, source), READS(texel, predicted), refine_params p, int node_x,
                        int node_y) {
    int side = 1 << p.picture.pitch;
    int width = p.picture.width;
    int middle_x = node_x * side;
    int middle_y = node_y * side;
    vec4 xx = vec4(0.0f, 0.0f, 0.0f, 0.0f);
    vec4 xy = xx;
    vec4 yy = xx;
    vec4 along_x = xx;
    vec4 along_y = xx;
    for (int y = max(middle_y - side + 1, 1); y < min(middle_y + side, p.picture.height - 1); y++) {
        int first = max(middle_x - side + 1, 1);
        for (int x = first + (first + y) % 2; x < min(middle_x + side, width - 1); x += 2) {
            int i = y * width + x;
            float weight = (1.0f - fabsf(to_float(x - middle_x)) / to_float(side)) *
                           (1.0f - fabsf(to_float(y - middle_y)) / to_float(side));
            vec4 slope_x = (elements_of(source[i + 1]) - elements_of(source[i - 1])) * 0.5f;
            vec4 slope_y = (elements_of(source[i + width]) - elements_of(source[i - width])) * 0.5f;
            vec4 excess = (elements_of(predicted[i]) - elements_of(source[i])) * weight;
            xx += slope_x * slope_x * weight;
            xy += slope_x * slope_y * weight;
            yy += slope_y * slope_y * weight;
            along_x += slope_x * excess;
            along_y += slope_y * excess;
        }
    }

    // The damping grows with the slopes too, so that no shift runs along an edge.
    float damping = p.damping + EDGE_DAMPING * channel_sum(xx + yy);
    float a = channel_sum(xx) + damping;
    float b = channel_sum(xy);
    float c = channel_sum(yy) + damping;
    vec2 shift = vec2(c * channel_sum(along_x) - b * channel_sum(along_y),
                      a * channel_sum(along_y) - b * channel_sum(along_x));
    return vec2(clamp(shift.x / (a * c - b * b), -LONGEST_SHIFT, LONGEST_SHIFT),
                clamp(shift.y / (a * c - b * b), -LONGEST_SHIFT, LONGEST_SHIFT));
}

// In the flow's elements. What is shifted to the node has come its own way before that. Where
// nothing has moved, nothing is made to.
FORMULA vec2 refined_way(READS(texel, source), READS(texel, predicted), READS(texel, traced),
                         refine_params p, int x, int y) {
    int across = flow_nodes(p.picture.width, p.picture.pitch);
    vec4 own = elements_of(traced[y * across + x]);
    if (own[0] == 0.0f && own[1] == 0.0f)
        return vec2(0.0f, 0.0f);

    vec2 shift = best_shift(PASS(source), PASS(predicted), p, x, y);
    float side = to_float(1 << p.picture.pitch);
    taps t = taps_at(to_float(x) - shift.x / side, to_float(y) - shift.y / side, across,
                     flow_nodes(p.picture.height, p.picture.pitch));
    int i = t.y * across + t.x;
    vec4 way = mix(
        mix(elements_of(traced[i]), elements_of(traced[i + 1]), t.right),
        mix(elements_of(traced[i + across]), elements_of(traced[i + across + 1]), t.right), t.up);
    return vec2(way[0] + shift.x * to_float(1 << FLOW_BITS),
                way[1] + shift.y * to_float(1 << FLOW_BITS));
}

#endif
