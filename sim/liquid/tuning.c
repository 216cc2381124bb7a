#include "sim/liquid/tuning.h"

#include <stdlib.h>

#include "shaders/liquid/smoothing.h"
#include "sim/course.h"
#include "sim/particles/cloud.h"

static double knob(const char *name, double preset) {
    return getenv(name) ? atof(getenv(name)) : preset;
}

// Shares of the speed of sound.
static const double liquid_speed_share = 0.5;
static const double solid_speed_share = 0.3;
static const double escape_speed_share = 0.04;
// How many spacings sound crosses in a substep.
#define sound_stride knob("STRIDE", 1)
// Viscosities, over the spacing times the speed of sound. Poly6 with Spiky gains energy, and with
// less than these a pool would never come to rest.
#define least_viscosity knob("NU", 0.02)
#define bulk_viscosity knob("BULK", 0.5)
#define least_wall_viscosity knob("NUW", 0.0)
// Single particles are denser than the mean around them.
#define compression_margin knob("MARGIN", 1)
// Without weight there is still a scale to a tank's speeds.
static const double least_gravity = 1;

float liquid_wall_depth(int dimensions) {
    return knob("DEPTH", dimensions == 2 ? 0.7 : 0.65);
}

float liquid_wall_density(int dimensions) {
    (void)dimensions;
    return knob("WEIGHT", 1);
}

// What each smoothing kernel sums to on a square or cubic lattice.
typedef struct lattice_sums {
    double density;
    double spread;
    double gradient;
    double curvature;
    double drag;
} lattice_sums;

static lattice_sums sum_lattice(int dimensions) {
    lattice_sums sums = {0};
    for (int i = 0; i < (dimensions == 2 ? 9 : 27); i++) {
        int x = i % 3 - 1;
        int y = i / 3 % 3 - 1;
        int z = dimensions == 2 ? 0 : i / 9 - 1;
        float squared = (float)(x * x + y * y + z * z);
        coupling c = coupling_at(squared);
        sums.density += poly6(squared);
        sums.spread += poly6(squared) * x * x;
        sums.gradient += c.push * x * x;
        sums.curvature += c.drag * x * x / 2;
        sums.drag += squared > 0 ? c.drag : 0;
    }
    return sums;
}

double liquid_smoothing_spread(int dimensions) {
    lattice_sums sums = sum_lattice(dimensions);
    return sums.spread / sums.density;
}

// The liquid may be as deep as the tank.
static double greatest_head(const scene *description) {
    double head = 0;
    for (int axis = 0; axis < description->dimensions; axis++)
        head += fabs(description->params.liquid.gravity[axis]) * description->size[axis];
    return fmax(head, least_gravity * description->size[1]);
}

static double sound_speed_for(const object *o) {
    double own = motion_top_speed(&o->motion, &o->shape);
    if (o->type == OBJECT_EMITTER || o->type == OBJECT_FILL)
        return vector_length(vector_of(o->emitter.velocity)) / (0.8 * liquid_speed_share);
    if (o->type == OBJECT_GATE && o->gate.travel_seconds > 0)
        own += gate_extent(o, vector_of(o->shape.rotation)) / o->gate.travel_seconds;
    return o->type == OBJECT_GATE || o->type == OBJECT_OBSTACLE ? own / solid_speed_share : 0;
}

tuning liquid_tune(const scene *description) {
    const liquid_params *params = &description->params.liquid;
    double spacing = description->settings.liquid.spacing;
    tuning tuned = {
        .sound_speed = sqrt(compression_margin * greatest_head(description) / params->compression)};
    for (size_t i = 0; i < description->object_count; i++) {
        double needed = sound_speed_for(&description->objects[i]);
        if (needed > tuned.sound_speed) {
            tuned.sound_speed = needed;
            tuned.fastest = &description->objects[i];
        }
    }
    tuned.speed_limit = liquid_speed_share * tuned.sound_speed;

    lattice_sums sums = sum_lattice(description->dimensions);
    double viscous_rate =
        1.5 * params->viscosity / (spacing * spacing) * sums.drag / sums.curvature;
    double rate = tuned.sound_speed / (sound_stride * spacing) + viscous_rate;
    tuned.substeps =
        fmax(ceil(rate / description->tick_rate), description->settings.liquid.least_substeps);
    return tuned;
}

double liquid_solid_speed_limit(const scene *description) {
    return solid_speed_share * liquid_tune(description).sound_speed;
}

substep liquid_substep(const scene *description, tuning tuned) {
    const liquid_params *params = &description->params.liquid;
    double spacing = description->settings.liquid.spacing;
    double size[3] = {0};
    for (int axis = 0; axis < description->dimensions; axis++)
        size[axis] = description->size[axis] / spacing;

    lattice_sums sums = sum_lattice(description->dimensions);
    double sound = tuned.sound_speed / spacing;
    double seconds = 1 / (description->tick_rate * tuned.substeps);
    double viscosity = params->viscosity / (spacing * spacing);
    vector gravity = vector_times(vector_of(params->gravity), 1 / spacing);
    return (substep){
        .grid = cell_grid_for(size, description->dimensions),
        .gravity = vec4(gravity.x, gravity.y, gravity.z, 0),
        .tank = vec4(size[0], size[1], size[2], 0),
        .seconds = seconds,
        .stiffness = sound * sound,
        .damping = bulk_viscosity / (sound * seconds),
        .density_scale = 1 / sums.density,
        .gradient_scale = 1 / sums.gradient,
        .viscosity = fmax(viscosity, least_viscosity * sound) / sums.curvature,
        .wall_viscosity =
            fmax(knob("GRIP", 2) * viscosity, least_wall_viscosity * sound) / sums.curvature,
        .speed_limit = liquid_speed_share * sound,
        .escape_speed = escape_speed_share * sound,
        .wall_depth = liquid_wall_depth(description->dimensions),
    };
}
