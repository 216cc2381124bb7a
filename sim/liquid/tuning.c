#include "sim/liquid/tuning.h"

#include "shaders/liquid/smoothing.h"
#include "shaders/liquid/tint/kernels.h"
#include "sim/course.h"
#include "sim/particles/cloud.h"

// Shares of the speed of sound.
static const double liquid_speed_share = 0.5;
static const double solid_speed_share = 0.3;
// How many spacings sound crosses in a substep.
static const double sound_stride = 1.1;
// Viscosities, over the spacing times the speed of sound. Poly6 with Spiky gains energy, and
// without these a pool would never come to rest.
static const double least_viscosity = 0.01;
static const double bulk_viscosity = 0.5;
// Of the stiffness.
static const double repulsion_share = 0.003;
// Single particles are denser than the mean around them.
static const double compression_margin = 1.25;
// The share by which the stiffness may grow while sound crosses the tank's height.
static const double stiffening_per_crossing = 0.1;
// Without weight there is still a scale to a tank's speeds.
static const double least_gravity = 1;

// One layer of a wall pushes harder than the liquid that it stands for, so it mirrors a little less
// than all of a particle's pressure. These are fitted to the pressure on a pool's floor.
static const double flat_mirror = 1.85;
static const double spatial_mirror = 1.9;
// A wall holds the liquid by the viscosity that the scene states, and not by the least. It stands
// for a mirror image that flows the other way.
static const double wall_grip = 2;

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
        coupling c = pair_coupling(squared, 1, 1, 1, 0);
        sums.density += poly6(squared);
        sums.spread += poly6(squared) * x * x;
        sums.gradient += c.push * x * x;
        sums.curvature += c.drag * x * x / 2;
        sums.drag += squared > 0 ? c.drag : 0;
    }
    return sums;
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
    tuned.compression = compression_margin * greatest_head(description) / pow(tuned.sound_speed, 2);

    lattice_sums sums = sum_lattice(description->dimensions);
    double viscous_rate =
        1.5 * params->viscosity / (spacing * spacing) * sums.drag / sums.curvature;
    double rate = tuned.sound_speed / (sound_stride * spacing) + viscous_rate;
    tuned.substeps =
        fmax(ceil(rate / description->tick_rate), description->settings.liquid.least_substeps);
    tuned.exchange_rate =
        2 * params->dye_diffusion * sums.density / (spacing * spacing * sums.spread);
    tuned.mixings = floor(tuned.exchange_rate / (description->tick_rate * MAX_EXCHANGE)) + 1;
    return tuned;
}

double liquid_stiffened(const scene *description, tuning tuned, double before) {
    double sound = sqrt(compression_margin * greatest_head(description) / fmax(before, 1e-30));
    double crossings = sound / (description->tick_rate * tuned.substeps) / description->size[1];
    return fmax(before * exp(-stiffening_per_crossing * crossings), tuned.compression);
}

void liquid_hold(const scene *description, tuning tuned, double compression, substep *now) {
    double sound = tuned.sound_speed * sqrt(tuned.compression / compression) /
                   description->settings.liquid.spacing;
    now->stiffness = sound * sound;
    now->damping = bulk_viscosity / (sound * now->seconds);
    now->repulsion = repulsion_share * sound * sound;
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
        .density_scale = 1 / sums.density,
        .gradient_scale = 1 / sums.gradient,
        .viscosity = fmax(viscosity, least_viscosity * sound) / sums.curvature,
        .wall_viscosity = wall_grip * viscosity / sums.curvature,
        .mirror = description->dimensions == 2 ? flat_mirror : spatial_mirror,
        .speed_limit = liquid_speed_share * sound,
    };
}
