#include "server/core/permit.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "protocol/text.h"
#include "sim/sim.h"

// Well short of the open water that is too wide to solve, which would stop every flow.
enum {
    MAX_PLAYERS_WET_CELLS = 560 * 560
};

// A client that scales a value to a limit should not be refused for its rounding.
static const double rounding = 1e-6;

static bool is_player(const caller *who) {
    return who && who->role < ROLE_ADMIN;
}

static double length_of(const double v[3]) {
    return vector_length(vector_of(v));
}

static double largest_of(const double v[3]) {
    return fmax(v[0], fmax(v[1], v[2]));
}

static bool are_equal(const double a[3], const double b[3]) {
    return a[0] == b[0] && a[1] == b[1] && a[2] == b[2];
}

bool permit_op(const caller *who, const char *world_name, const scene *s, const command *c,
               fault *f) {
    const char *name = command_names[c->op];
    if (!caller_check_role(who, world_name, c->role, f))
        return false;
    // Whoever may view a world may choose how, whatever else their token leaves out.
    if (c->op != OP_SUBSCRIBE && c->op != OP_ACK && !caller_may_use(who, c->op))
        return fail(f, STATUS_PERMISSION_DENIED, "the token's ops do not include %s", name);
    if (c->op == OP_FORK && !caller_check_manager(who, f))
        return false;
    if (is_player(who) && command_types[c->op].role == ROLE_PLAY && !play_allows_op(&s->play, name))
        return fail(f, STATUS_PERMISSION_DENIED, "play.ops does not let players use %s here", name);
    return true;
}

json_t *permit_list_ops(const caller *who, const char *world_name, const scene *s) {
    json_t *names = json_array();
    for (command_op op = 0; op < OP_COUNT; op++) {
        fault ignored;
        if (scene_takes_op(s, command_names[op]) &&
            permit_op(who, world_name, s, &(command){.op = op, .role = command_types[op].role},
                      &ignored))
            json_array_append_new(names, json_string(command_names[op]));
    }
    return names;
}

static bool check_limit(const caller *who, const char *what, double value, const char *rule,
                        double limit, fault *f) {
    return !is_player(who) || value <= limit * (1 + rounding) ||
           fail(f, STATUS_PERMISSION_DENIED, "%s is %g, and play.%s allows a player at most %g",
                what, value, rule, limit);
}

// Any strength of the token's colour passes.
static bool check_colour(const caller *who, const double dye[3], fault *f) {
    double strength = largest_of(dye);
    if (!who || !who->has_dye || strength == 0)
        return true;
    double own_strength = largest_of(who->dye);
    bool is_same = own_strength > 0;
    for (int channel = 0; is_same && channel < 3; channel++)
        is_same = fabs(dye[channel] / strength - who->dye[channel] / own_strength) <= rounding;
    return is_same ||
           fail(f, STATUS_PERMISSION_DENIED, "the token allows only dye of the colour [%g, %g, %g]",
                who->dye[0], who->dye[1], who->dye[2]);
}

static bool check_dye(const caller *who, const play_rules *rules, const double dye[3], fault *f) {
    return check_limit(who, "dye", largest_of(dye), "max_dye", rules->max_dye, f) &&
           check_colour(who, dye, f);
}

static bool check_velocity(const caller *who, const play_rules *rules, const double velocity[3],
                           fault *f) {
    return check_limit(who, "velocity", length_of(velocity), "max_speed", rules->max_speed, f);
}

bool permit_stroke(const caller *who, const scene *s, const stroke_args *args, fault *f) {
    const play_rules *rules = &s->play;
    return check_limit(who, "radius", args->radius, "max_radius", rules->max_radius, f) &&
           check_limit(who, "pull", fabs(args->pull), "max_speed", rules->max_speed, f) &&
           check_velocity(who, rules, args->velocity, f) && check_dye(who, rules, args->dye, f);
}

static bool is_free_to_change(const caller *who, const edition *e, const char *name) {
    return !is_player(who) || edition_is_owner(e, name, who->player);
}

bool permit_valve(const caller *who, const edition *e, const char *name, fault *f) {
    if (is_free_to_change(who, e, name))
        return true;
    return play_allows_valve(&e->scene->play, name) ||
           fail(f, STATUS_PERMISSION_DENIED, "play.valves does not let players turn %s",
                text_quote(name).text);
}

bool permit_images(const caller *who, const scene *s, fault *f) {
    return !is_player(who) || s->play.allows_images ||
           fail(f, STATUS_PERMISSION_DENIED,
                "play.images does not let players upload images or meshes");
}

static bool refuse_as_another_s(const char *name, fault *f) {
    return fail(f, STATUS_PERMISSION_DENIED, "the object %s is not yours", text_quote(name).text);
}

bool permit_put(const caller *who, const edition *e, const char *name, fault *f) {
    if (is_free_to_change(who, e, name))
        return true;
    if (scene_find(e->scene, name))
        return refuse_as_another_s(name, f);
    int limit = e->scene->play.max_objects;
    return edition_count_owned(e, who->player) < (size_t)limit ||
           fail(f, STATUS_RESOURCE_EXHAUSTED, "play.max_objects allows a player at most %d objects",
                limit);
}

bool permit_set(const caller *who, const edition *e, const char *name, fault *f) {
    return is_free_to_change(who, e, name) || play_allows_writing(&e->scene->play, name) ||
           refuse_as_another_s(name, f);
}

bool permit_moving(const caller *who, const edition *e, const object *o, fault *f) {
    bool is_loose = o->type == OBJECT_BODY && !e->scene->play.writable;
    return is_loose || permit_set(who, e, o->name, f);
}

bool permit_remove(const caller *who, const edition *e, const remove_args *args, fault *f) {
    if (args->name)
        return is_free_to_change(who, e, args->name) || refuse_as_another_s(args->name, f);
    return !is_player(who) || strcmp(args->owner, who->player) == 0 ||
           fail(f, STATUS_PERMISSION_DENIED, "a player may remove only their own objects");
}

// Any but a disc or a ball counts as the square of its area or the cube of its volume, so that a
// thin wall may be long. A polygon or a mesh has those of the box around it, and nothing is thinner
// than a cell or a particle. `play.images` judges images.
static double radius_of(const scene *in, const shape *s) {
    if (s->type == SHAPE_POINT || s->type == SHAPE_CIRCLE || s->type == SHAPE_IMAGE)
        return s->radius;
    double thinnest = scene_resolution(in) / 2;
    double product = 1;
    for (int axis = 0; axis < in->dimensions; axis++)
        product *= fmax(s->type == SHAPE_LINE ? s->radius : s->half_size[axis], thinnest);
    if (s->type == SHAPE_LINE)
        product *= 1 + points_length(s->points, false) / (2 * fmax(s->radius, thinnest));
    return pow(product, 1.0 / in->dimensions);
}

bool permit_pipework(const caller *who, const scene *s, double cells_before, fault *f) {
    if (!is_player(who))
        return true;
    double cells = scene_most_solved_cells(s);
    return cells <= fmax(MAX_PLAYERS_WET_CELLS, cells_before * (1 + rounding)) ||
           fail(f, STATUS_RESOURCE_EXHAUSTED,
                "players may take a network to %d cells in all, and this would make it %.0f",
                MAX_PLAYERS_WET_CELLS, cells);
}

// A gate with no `travel` jumps.
static double speed_of(const object *o) {
    bool slides = o->type == OBJECT_GATE && o->gate.travel_seconds > 0;
    return motion_top_speed(&o->motion, &o->shape) +
           (slides ? 2 * shape_reach(&o->shape) / o->gate.travel_seconds : 0);
}

static bool check_extent(const caller *who, const scene *s, const object *before,
                         const object *after, fault *f) {
    double radius = radius_of(s, &after->shape);
    double speed = speed_of(after);
    bool has_grown = !before || radius > radius_of(s, &before->shape) * (1 + rounding);
    bool is_faster = !before || speed > speed_of(before) * (1 + rounding);
    return (!has_grown ||
            check_limit(who, "the shape's radius", radius, "max_radius", s->play.max_radius, f)) &&
           (!is_faster ||
            check_limit(who, "the object's speed", speed, "max_speed", s->play.max_speed, f));
}

// A picture's own colours reach 1 in each channel.
static bool check_picture_colours(const caller *who, const play_rules *rules, fault *f) {
    if (who && who->has_dye)
        return fail(f, STATUS_PERMISSION_DENIED,
                    "the token allows one colour of dye, so a fill must state its \"dye\"");
    return check_limit(who, "an image's dye", 1, "max_dye", rules->max_dye, f);
}

static bool check_emitter(const caller *who, const play_rules *rules, const emitter *before,
                          const emitter *after, fault *f) {
    bool keeps_velocity = before && are_equal(before->velocity, after->velocity);
    bool keeps_dye = before && are_equal(before->dye, after->dye);
    return (keeps_velocity || check_velocity(who, rules, after->velocity, f)) &&
           (keeps_dye || check_dye(who, rules, after->dye, f));
}

// What a part does not have is zero.
static bool check_plumbing(const caller *who, const play_rules *rules, const plumbing *before,
                           const plumbing *after, fault *f) {
    double pressure = fabs(after->pressure);
    double head = LIQUID_WEIGHT * after->height;
    return (before->pressure == after->pressure ||
            check_limit(who, "pressure", pressure, "max_pressure", rules->max_pressure, f)) &&
           (before->height == after->height ||
            check_limit(who, "the full tank's pressure", head, "max_pressure", rules->max_pressure,
                        f)) &&
           (before->flow == after->flow ||
            check_limit(who, "flow", fabs(after->flow), "max_flow", rules->max_flow, f)) &&
           (are_equal(before->dye, after->dye) || check_dye(who, rules, after->dye, f));
}

// Each acceleration is judged by the speed that it adds in a second.
static bool check_attractor(const caller *who, const play_rules *rules, const attractor *before,
                            const attractor *after, fault *f) {
    return (before->strength == after->strength ||
            check_limit(who, "strength", fabs(after->strength), "max_speed", rules->max_speed,
                        f)) &&
           (before->swirl == after->swirl ||
            check_limit(who, "swirl", fabs(after->swirl), "max_speed", rules->max_speed, f));
}

static bool has_webhook(const object *o) {
    return o && o->type == OBJECT_TRIGGER && o->trigger.webhook[0];
}

bool permit_object(const caller *who, const scene *s, const object *before, const object *after,
                   fault *f) {
    const play_rules *rules = &s->play;
    if (is_player(who) && (has_webhook(before) || has_webhook(after)))
        return fail(f, STATUS_PERMISSION_DENIED, "a trigger with a webhook needs the role admin");
    if (before && before->type != after->type)
        before = NULL;
    if (!before && is_player(who) && !play_allows_type(rules, after->type))
        return fail(f, STATUS_PERMISSION_DENIED, "play.types does not let players put any %s",
                    object_type_name(after->type));
    if (is_player(who) && !scene_check_player_s_shape(s, before, after, f))
        return false;
    if (after->type == OBJECT_PROBE || after->type == OBJECT_TRIGGER)
        return true;

    if (!check_extent(who, s, before, after, f))
        return false;
    if (scene_takes_colours(s, after))
        return check_picture_colours(who, rules, f);
    if (after->type == OBJECT_ATTRACTOR)
        return check_attractor(who, rules, before ? &before->attractor : &(attractor){0},
                               &after->attractor, f);
    if (object_holds_liquid(after) || after->type == OBJECT_PUMP)
        return check_plumbing(who, rules, before ? &before->plumbing : &(plumbing){0},
                              &after->plumbing, f);
    return (after->type != OBJECT_EMITTER && after->type != OBJECT_FILL) ||
           check_emitter(who, rules, before ? &before->emitter : NULL, &after->emitter, f);
}

// A jump pushes no fluid, so it has no speed. A body has drifted from where the scene has it, so
// only `permit_top_speed` can bound its way.
bool permit_move(const caller *who, const scene *s, const object *before, const object *after,
                 fault *f) {
    const shape *from = &before->shape;
    const shape *to = &after->shape;
    vector shift = vector_minus(vector_of(to->position), vector_of(from->position));
    vector turn = vector_minus(vector_of(to->rotation), vector_of(from->rotation));
    double way = vector_length(shift) + vector_length(turn) * shape_reach(to);
    double seconds = after->edits.glide_seconds;
    double speed = seconds > 0 && after->type != OBJECT_BODY ? way / seconds : 0;
    return check_limit(who, "the glide's speed", speed, "max_speed", s->play.max_speed, f) &&
           permit_object(who, s, before, after, f);
}

double permit_top_speed(const caller *who, const scene *s) {
    return is_player(who) ? fmax(s->play.max_speed, DBL_MIN) : 0;
}
