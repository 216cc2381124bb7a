#include "tests/sim/liquids.h"

const char busy_flat_liquid[] =
    "kind: liquid\n"
    "size: [1.2, 0.8]\n"
    "spacing: 0.04\n"
    "capacity: 450\n"
    "params: {compression: 0.05, viscosity: 0.002, dye_diffusion: 0.002}\n"
    "objects:\n"
    "  water: {type: fill, box: {min: [0, 0], max: [1.2, 0.4]}, dye: [0, 0.2, 1]}\n"
    "  tap: {type: emitter, circle: {center: [0.2, 0.7], radius: 0.06}, velocity: [0.5, -2],\n"
    "        dye: [1, 0, 0]}\n"
    "  sink: {type: drain, box: {min: [1.1, 0], max: [1.2, 0.1]}, opening: 0.9}\n"
    "  paddle: {type: obstacle, polygon: [[0.3, 0.1], [0.5, 0.13], [0.4, 0.3]], motion: {spin: "
    "3}}\n"
    "  door: {type: gate, box: {min: [0.96, 0], max: [1, 0.5]}, opening: 0, direction: [0, 1]}\n"
    "  crate: {type: body, box: {min: [0.6, 0.3], max: [0.8, 0.42]}, rotation: 0.2, density: 400}\n"
    "  stone: {type: body, circle: {center: [0.7, 0.07], radius: 0.08}, density: 2500}\n"
    "  ball: {type: body, circle: {center: [0.84, 0.1], radius: 0.07}, density: 900}\n"
    "  level: {type: probe, box: {min: [0, 0], max: [0.3, 0.8]}, measure: level}\n"
    "  ink: {type: probe, circle: {center: [0.2, 0.3], radius: 0.2}}\n"
    "  head: {type: probe, point: [0.1, 0.1], measure: pressure}\n"
    "  twist: {type: probe, of: paddle, measure: torque.z}\n";

const char busy_spatial_liquid[] =
    "kind: liquid\n"
    "size: [0.8, 0.6, 0.4]\n"
    "spacing: 0.05\n"
    "params: {compression: 0.05, dye_diffusion: 0.002}\n"
    "objects:\n"
    "  water: {type: fill, box: {min: [0, 0, 0], max: [0.8, 0.3, 0.4]}, dye: [0, 0.2, 1]}\n"
    "  tap: {type: emitter, sphere: {center: [0.15, 0.5, 0.2], radius: 0.06}, dye: [1, 0, 0]}\n"
    "  sink: {type: drain, box: {min: [0.7, 0, 0], max: [0.8, 0.1, 0.1]}, opening: 0.9}\n"
    "  paddle: {type: obstacle, box: {min: [0.1, 0.05, 0.15], max: [0.3, 0.15, 0.25]},\n"
    "           motion: {spin: [0, 3, 0]}}\n"
    "  wedge: {type: body, density: 600, rotation: [0.1, 0.2, 0.3], mesh: 'data:,"
    "v 0.4 0.1 0.05%0Av 0.75 0.1 0.05%0Av 0.55 0.1 0.35%0Av 0.55 0.45 0.2%0A"
    "f 1 2 3%0Af 1 4 2%0Af 2 4 3%0Af 3 4 1'}\n"
    "  level: {type: probe, box: {min: [0, 0, 0], max: [0.3, 0.6, 0.4]}, measure: level}\n"
    "  lift: {type: probe, of: wedge, measure: force.y}\n";

vectors liquid_field(world w, const char *name) {
    raster read = world_field(w, name);
    size_t channels = read.columns > 0 ? (size_t)read.columns : 1;
    vectors made = {.count = (size_t)read.rows};
    made.items = allocate(made.count, sizeof *made.items);
    for (size_t i = 0; i < made.count; i++) {
        double parts[3] = {0};
        for (size_t channel = 0; channel < channels; channel++)
            parts[channel] = read.values[i * channels + channel];
        made.items[i] = vector_of(parts);
    }
    free(read.values);
    return made;
}

double liquid_sum(world w, const char *name, int channel) {
    vectors read = liquid_field(w, name);
    double sum = 0;
    for (size_t i = 0; i < read.count; i++)
        sum += vector_part(read.items[i], channel);
    free(read.items);
    return sum;
}

vector liquid_mean(world w, const char *name) {
    vector sum = {liquid_sum(w, name, 0), liquid_sum(w, name, 1), liquid_sum(w, name, 2)};
    return vector_times(sum, 1 / world_stat(w, "particles"));
}

int liquid_count_in(world w, vector low, vector high) {
    vectors places = liquid_field(w, "position");
    int count = 0;
    for (size_t i = 0; i < places.count; i++) {
        bool is_inside = true;
        for (int axis = 0; axis < w.scene->dimensions; axis++) {
            double at = vector_part(places.items[i], axis);
            is_inside &= at > vector_part(low, axis) && at < vector_part(high, axis);
        }
        count += is_inside;
    }
    free(places.items);
    return count;
}

void liquid_check(world w) {
    assert_true(sim_last_report(w.sim)->is_finite);
    vectors ids = liquid_field(w, "id");
    assert_int_equal(ids.count, (size_t)world_stat(w, "particles"));
    assert_int_equal(liquid_count_in(w, (vector){0}, vector_of(w.scene->size)), ids.count);
    for (size_t i = 1; i < ids.count; i++)
        assert_true(ids.items[i].x > ids.items[i - 1].x);
    free(ids.items);
}

double liquid_top_speed_over(world w, int ticks) {
    double top = 0;
    for (int tick = 0; tick < ticks; tick++) {
        world_step(w, 1);
        top = fmax(top, world_stat(w, "top_speed"));
    }
    return top;
}

object_pose world_pose(world w, const char *name) {
    const sim_report *report = sim_last_report(w.sim);
    for (size_t i = 0; i < report->pose_count; i++) {
        if (strcmp(w.scene->objects[report->poses[i].object].name, name) == 0)
            return report->poses[i];
    }
    fail_msg("`%s` has no pose", name);
    abort();
}

void liquid_stir(world w, uint64_t seed, int ticks, double speed) {
    for (int tick = 0; tick < ticks; tick++) {
        for (int i = 0; i < 3; i++) {
            stroke s = random_stroke(&seed, w, speed);
            s.at[2] = s.to[2] = random_between(&seed, 0, w.scene->size[2]);
            s.pull = i == 1 ? speed : 0;
            s.pours = i == 2 && tick % 8 == 0;
            s.has_to &= !s.pours;
            sim_add_stroke(w.sim, &s);
        }
        world_step(w, 1);
    }
}
