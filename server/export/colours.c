// The maps are straight lines in Oklab (Björn Ottosson, 2020), where equal distances look about
// equally different. They all stay inside sRGB.

#include "server/export/colours.h"

#include <math.h>

typedef struct oklab {
    float lightness;
    float a; // From green to red.
    float b; // From blue to yellow.
} oklab;

// The two ends have one lightness and one chroma, so that neither sign looks the stronger.
static const oklab signed_zero = {0.97F, 0, 0};
static const oklab signed_low = {0.45F, -0.026F, -0.148F};
static const oklab signed_high = {0.45F, 0.130F, 0.075F};

// About the most colourful ring of hues that sRGB holds whole.
static const float ring_lightness = 0.75F;
static const float ring_chroma = 0.125F;

// NaN becomes 0.
static float clamp_share(float share) {
    return fminf(fmaxf(share, 0), 1);
}

static uint8_t to_byte(float share) {
    return (uint8_t)(255 * clamp_share(share) + 0.5F);
}

static uint8_t encode_srgb(float light) {
    return to_byte(light <= 0.0031308F ? 12.92F * light : 1.055F * powf(light, 1 / 2.4F) - 0.055F);
}

static float cube(float x) {
    return x * x * x;
}

static void encode_oklab(oklab c, uint8_t rgb[3]) {
    float l = cube(c.lightness + 0.3963377774F * c.a + 0.2158037573F * c.b);
    float m = cube(c.lightness - 0.1055613458F * c.a - 0.0638541728F * c.b);
    float s = cube(c.lightness - 0.0894841775F * c.a - 1.2914855480F * c.b);
    rgb[0] = encode_srgb(4.0767416621F * l - 3.3077115913F * m + 0.2309699292F * s);
    rgb[1] = encode_srgb(-1.2684380046F * l + 2.6097574011F * m - 0.3413193965F * s);
    rgb[2] = encode_srgb(-0.0041960863F * l - 0.7034186147F * m + 1.7076147010F * s);
}

static oklab map_signed(float share) {
    oklab end = share < 0 ? signed_low : signed_high;
    float way = clamp_share(fabsf(share));
    float lightness = signed_zero.lightness + way * (end.lightness - signed_zero.lightness);
    return (oklab){lightness, way * end.a, way * end.b};
}

// A cone from black to the ring, with the vector laid on the plane of hues. Along z it is grey.
static oklab map_vector(float x, float y, float length) {
    return (oklab){ring_lightness * length, ring_chroma * x, ring_chroma * y};
}

// 127 and 128 are both at rest, so each way has 127 steps. Full blue leaves the speed as it is.
static void encode_flow(const float *velocity, float top_speed, uint8_t rgb[3]) {
    for (int axis = 0; axis < 2; axis++) {
        int steps = (int)(127 * clamp_share(fabsf(velocity[axis]) / top_speed) + 0.5F);
        rgb[axis] = (uint8_t)(velocity[axis] < 0 && steps > 0 ? 127 - steps : 128 + steps);
    }
    rgb[2] = UINT8_MAX;
}

static float length_of(const field *which, const float *v) {
    return hypotf(hypotf(v[0], v[1]), which->channels == 3 ? v[2] : 0);
}

// A particle's numbers, such as its density, need not lie about zero.
static bool spans_its_values(const field *which) {
    return which->look == LOOK_SIGNED && which->site != SITE_CELLS;
}

static colour_range find_span(const field_values *read) {
    colour_range span = {INFINITY, -INFINITY};
    for (size_t i = 0; i < read->layout.count; i++) {
        if (isfinite(read->values[i]))
            span =
                (colour_range){fminf(span.low, read->values[i]), fmaxf(span.high, read->values[i])};
    }
    float low = isfinite(span.low) ? span.low : 0;
    return (colour_range){low, fmaxf(span.high, low + read->field.finest_step)};
}

colour_range colours_find_range(const field_values *read) {
    const field *which = &read->field;
    if (which->look == LOOK_COLOUR || which->look == LOOK_SHARE)
        return (colour_range){0, 1};
    if (spans_its_values(which))
        return find_span(read);

    bool is_vector = which->look == LOOK_VECTOR;
    float peak = which->finest_step; // So that rounding noise is not blown up into a picture.
    for (size_t i = 0; i < read->layout.count; i += (size_t)which->channels) {
        const float *cell = read->values + i;
        float size = is_vector ? length_of(which, cell) : fabsf(cell[0]);
        if (isfinite(size) && size > peak)
            peak = size;
    }
    return (colour_range){is_vector ? 0 : -peak, peak};
}

void colours_paint(const field *which, colour_range range, const float *cell, uint8_t rgb[3]) {
    if (which->is_flow_map) {
        encode_flow(cell, range.high, rgb);
        return;
    }
    switch (which->look) {
    case LOOK_COLOUR:
        for (int c = 0; c < 3; c++)
            rgb[c] = encode_srgb(cell[c]);
        break;
    case LOOK_VECTOR:
        encode_oklab(map_vector(cell[0] / range.high, cell[1] / range.high,
                                length_of(which, cell) / range.high),
                     rgb);
        break;
    case LOOK_SIGNED:
        encode_oklab(map_signed(spans_its_values(which)
                                    ? clamp_share((cell[0] - range.low) / (range.high - range.low))
                                    : cell[0] / range.high),
                     rgb);
        break;
    case LOOK_SHARE:
        rgb[0] = rgb[1] = rgb[2] = to_byte(cell[0]);
        break;
    }
}
