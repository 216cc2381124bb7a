// Liquid seeps under a body that lies on something, but particles are too large to. Without its
// pressure there, the lightest box would stay on the floor of a pool. So the body's particles in
// such a crack sum the head of the liquid around its rim, and then bear the pressure of that head.
#ifndef SHADERS_LIQUID_SOLIDS_SEEPAGE_H
#define SHADERS_LIQUID_SOLIDS_SEEPAGE_H

#include "shaders/liquid/solids/contact.h"

// Particles find their own way into a wider one.
#define WIDEST_CRACK 1.75f
// The density that liquid in the crack gives a body's particle, when it bears on it in full.
#define FLOODED 0.1f
// Of a wall's particle, for each unit of its weight.
#define WALL_AREA 0.68f
// A crack opens no faster than this share of the escape speed, so that no splash can toss a body.
#define SEEPING_SHARE 0.5f

STRUCT(crack) {
    vec4 normal; // Of the partner.
    int solid;
    float share; // Of the particle's area that is in the crack.
};

FORMULA crack crack_at(READS(part, parts), READS(float, pool), substep now, int body, vec4 at) {
    int nearest = -1;
    float width = WIDEST_CRACK;
    for (int partner = 0; partner < partner_count(now); partner++) {
        float gap = gap_to(PASS(parts), PASS(pool), now, body, partner, at, 2.0f * WIDEST_CRACK);
        nearest = gap < width ? partner : nearest;
        width = min(width, gap);
    }

    crack found;
    found.normal = NOTHING;
    found.solid = solid_of_partner(nearest);
    found.share = 0.0f;
    if (nearest >= 0) {
        found.normal = partner_normal(PASS(parts), PASS(pool), nearest, at);
        vec4 own = part_normal(PASS(pool), parts[body], at - found.normal * 0.1f);
        found.share =
            max(-dot3(own, found.normal), 0.0f) * min(2.0f * (WIDEST_CRACK - width), 1.0f);
    }
    return found;
}

// The liquid on the crack's side of a particle: the sum of its heads, each times its density there,
// and then that density. A head is the pressure that it would have at the body's centre.
FORMULA vec2 liquid_in_crack(READS(vec4, positions), READS(vec4, velocities), READS(int, starts),
                             substep now, vec4 center, crack c, vec4 at) {
    float heads = 0.0f;
    float weights = 0.0f;
    for (int run = 0; run < runs_near(now.grid); run++) {
        span near = cells_near(now.grid, at, at, run);
        for (int j = starts[near.first]; j < starts[near.end]; j++) {
            vec4 other = positions[j];
            vec4 apart = other - at;
            float weight = other[3] * poly6(dot3(apart, apart)) *
                           clamp(0.5f - dot3(apart, c.normal), 0.0f, 1.0f);
            float pressure = velocities[j][3] / now.gradient_scale;
            heads += weight * (pressure - dot3(now.gravity, other - center));
            weights += weight;
        }
    }
    return vec2(heads * now.density_scale * now.seconds * now.seconds, weights * now.density_scale);
}

// A force as LOAD_SIZE says. `rim` is the body's sum of `liquid_in_crack`, and `own` this
// particle's.
FORMULA vec4 seepage_force(substep now, part body, part other, crack c, vec2 rim, vec2 own,
                           vec4 at) {
    float lower = dot3(now.gravity, at - body.center) * now.seconds * now.seconds;
    float pressure = max(rim.x / rim.y + lower, 0.0f) * min(2.0f * rim.y / FLOODED, 1.0f);
    float dry = max(1.0f - own.y / FLOODED, 0.0f);
    float push = pressure * body.seepage * WALL_AREA * at[3] * c.share * dry;

    float fastest = SEEPING_SHARE * escape_speed(now);
    float parting = dot3(part_velocity(body, at) - part_velocity(other, at), c.normal);
    return with_fourth(c.normal * clamp(1.0f - parting / fastest, 0.0f, 1.0f),
                       1.0f / (fastest * now.seconds)) *
           push;
}

#endif
