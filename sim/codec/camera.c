#include "sim/codec/camera.h"

#include <stdlib.h>

#include "shaders/film/kernels.h"

enum {
    MAX_FINE_PITCH_PIXELS = 2400000,
    DITHER_STRIDE = 2531, // The golden share of 4096.
};

// Over a longer time, two velocities say little of the way between them.
static const double longest_traced_seconds = 0.25;
// The flow's step in pixels, where the picture's is a tenth of 1. It grows as the square root of
// that.
static const double flow_step_pixels = 0.75;
// A coefficient of the flow is sent if it saves the picture this many squared steps of error.
static const double flow_worth = 0.4;
// In squared steps for each pixel around a node.
static const double refining_damping = 0.015;
static const double join_step_share = 0.5;

typedef struct sheet_buffers {
    buffer *source;
    buffer *now;
    buffer *mask;
    buffer *symbols;
} sheet_buffers;

struct camera {
    arena *memory;
    film_head head; // Of the last shot.
    bool has_shot;
    sheet_buffers picture;
    sheet_buffers flow;
    buffer *earlier; // The last picture.
    buffer *nothing; // For a kernel that will not read it.
    buffer *coefficients[2];
    buffer *velocities;
    buffer *slopes;
    buffer *errors;
};

static int error_runs(const sheet *s) {
    return (s->width + ERROR_RUN - 1) / ERROR_RUN;
}

static size_t error_count(const sheet *s) {
    return (size_t)error_runs(s) * (size_t)s->height;
}

static sheet_buffers plan_buffers(const sheet *s, arena *memory) {
    size_t count = sheet_texel_count(s);
    return (sheet_buffers){
        .source = arena_buffer(memory, count, sizeof(texel)),
        .now = arena_buffer(memory, count, sizeof(texel)),
        .mask = arena_buffer(memory, sheet_block_count(s), sizeof(dark_block)),
        .symbols = arena_buffer(memory, count, sizeof(texel)),
    };
}

camera *camera_create(device *d, const camera_subject *subject, int shrink, fault *f) {
    int width = level_length(subject->image.view.cells.columns, shrink);
    int height = level_length(subject->image.view.cells.rows, shrink);
    int use = subject->which->look == LOOK_COLOUR ? SHEET_DYE : SHEET_SIGNED;
    int pitch = width * height > MAX_FINE_PITCH_PIXELS ? 3 : 2;
    camera *c = allocate(1, sizeof *c);
    c->head.picture = sheet_of_picture(use, subject->which->channels, width, height, pitch);
    c->head.flow = sheet_of_flow(&c->head.picture);

    size_t nodes = sheet_texel_count(&c->head.flow);
    size_t pixels = sheet_texel_count(&c->head.picture);
    c->memory = arena_create(d);
    c->picture = plan_buffers(&c->head.picture, c->memory);
    c->flow = plan_buffers(&c->head.flow, c->memory);
    for (int i = 0; i < 2; i++)
        c->coefficients[i] =
            arena_buffer(c->memory, nodes > pixels ? nodes : pixels, sizeof(texel));
    c->earlier = arena_buffer(c->memory, pixels, sizeof(texel));
    c->nothing = arena_buffer(c->memory, 1, sizeof(texel));
    c->velocities = arena_buffer(c->memory, nodes, sizeof(vec4));
    c->slopes = arena_buffer(c->memory, 2 * nodes, sizeof(int));
    c->errors = arena_buffer(c->memory, error_count(&c->head.picture), sizeof(float));
    if (arena_commit(c->memory, f))
        return c;
    camera_destroy(c);
    return NULL;
}

void camera_destroy(camera *c) {
    if (!c)
        return;
    arena_destroy(c->memory);
    free(c);
}

size_t camera_pixels(const camera *c) {
    return sheet_texel_count(&c->head.picture);
}

// Looking at the world

static void darken(camera *c, const sheet *s, const sheet_buffers *on,
                   const camera_subject *subject, batch *b) {
    lattice cells = subject->image.view.cells;
    bool has_walls = subject->image.cells && s->use != SHEET_FLOW && s->width == cells.columns;
    RUN(b, film_darken, sheet_blocks_across(s), (s->height + DARK_SIDE - 1) / DARK_SIDE,
        (&(darken_params){cells, *s, has_walls}), .source = on->source,
        .cells = has_walls ? subject->image.cells : c->nothing, .mask = on->mask);
}

static void observe_picture(camera *c, const camera_subject *subject, int shrink, batch *b) {
    const sheet *s = &c->head.picture;
    take_params params = {subject->image.view, *s, shrink, 1 / c->head.scale};
    RUN(b, film_take, s->width, s->height, &params, .values = subject->image.values,
        .source = c->picture.source);
    darken(c, s, &c->picture, subject, b);
}

static void predict(camera *c, const sheet *s, const sheet_buffers *on, batch *b) {
    RUN(b, film_predict, s->width, s->height, s, .source = on->source, .earlier = c->earlier,
        .flow = s->is_fresh ? c->nothing : c->flow.now, .mask = on->mask, .now = on->now,
        .residual = c->coefficients[0]);
}

// Two velocities miss some of what happened between them, and the picture shows what. The traced
// flow is in `now`.
static void refine_flow(camera *c, batch *b) {
    const sheet *s = &c->head.picture;
    double node_step = s->step / 16.0 * (1 << s->pitch);
    refine_params params = {*s, refining_damping * node_step * node_step};
    predict(c, s, &c->picture, b);
    RUN(b, film_refine, c->head.flow.width, c->head.flow.height, &params,
        .source = c->picture.source, .predicted = c->picture.now, .traced = c->flow.now,
        .refined = c->flow.source);
}

static void observe_flow(camera *c, const camera_subject *subject, const shot_order *order,
                         batch *b) {
    int shrink = order->shrink;
    const sheet *s = &c->head.flow;
    const field_image *velocity = &subject->velocity;
    vec2 pixel = vec2(subject->image.cell_size.x * (float)(1 << shrink),
                      subject->image.cell_size.y * (float)(1 << shrink));
    if (velocity->values) {
        sample_params sampled = {
            .view = velocity->view,
            .picture = c->head.picture,
            .cells_per_pixel = {pixel.x / velocity->cell_size.x, pixel.y / velocity->cell_size.y},
        };
        sampled.view.channels[0].scale /= pixel.x;
        sampled.view.channels[1].scale /= pixel.y;
        RUN(b, film_sample, s->width, s->height, &sampled, .values = velocity->values,
            .source = c->picture.source, .velocities = c->velocities, .slopes = c->slopes);
    }
    bool is_carried = !c->head.picture.is_fresh && subject->which->look != LOOK_SHARE &&
                      subject->seconds <= longest_traced_seconds;
    bool is_refined =
        order->is_tight && is_carried && velocity->values && c->head.picture.use == SHEET_DYE;
    trace_params traced = {*s, is_carried ? subject->seconds : 0};
    RUN(b, film_trace, s->width, s->height, &traced, .velocities = c->velocities,
        .source = is_refined ? c->flow.now : c->flow.source);
    if (is_refined)
        refine_flow(c, b);
    darken(c, s, &c->flow, subject, b);
}

// Coding a sheet

static void run_half_level(camera *c, lift_params params, batch *b) {
    int from = params.is_columns != params.is_merge;
    RUN(b, film_lift, level_length(params.plan.width, params.level),
        level_length(params.plan.height, params.level), &params, .from = c->coefficients[from],
        .to = c->coefficients[!from]);
}

static void find_coefficients(camera *c, const sheet *s, const sheet_buffers *on, batch *b) {
    predict(c, s, on, b);
    for (int i = 0; i < 2 * s->levels; i++)
        run_half_level(c, (lift_params){*s, .level = i / 2, .is_columns = i % 2}, b);
}

static void quantise(camera *c, const sheet *s, buffer *symbols, batch *b) {
    RUN(b, film_quantise, s->width, s->height, s, .coefficients = c->coefficients[0],
        .symbols = symbols);
}

static void reconstruct(camera *c, const sheet *s, const sheet_buffers *on, batch *b) {
    for (int i = 2 * s->levels - 1; i >= 0; i--)
        run_half_level(c, (lift_params){*s, .level = i / 2, .is_columns = i % 2, .is_merge = 1}, b);
    RUN(b, film_finish, s->width, s->height, s, .residual = c->coefficients[0], .mask = on->mask,
        .now = on->now);
}

static void code_flow(camera *c, batch *b) {
    const sheet *s = &c->head.flow;
    double step = c->head.picture.step / 16.0 * (1 << FLOW_BITS) / (1 << s->pitch);
    prune_params pruned = {*s, flow_worth * step * step};
    find_coefficients(c, s, &c->flow, b);
    RUN(b, film_prune, s->width, s->height, &pruned, .slopes = c->slopes,
        .coefficients = c->coefficients[0]);
    quantise(c, s, c->flow.symbols, b);
    reconstruct(c, s, &c->flow, b);
}

static void code_picture(camera *c, batch *b) {
    const sheet *s = &c->head.picture;
    find_coefficients(c, s, &c->picture, b);
    quantise(c, s, c->picture.symbols, b);
    reconstruct(c, s, &c->picture, b);
    RUN(b, film_compare, error_runs(s), s->height, s, .source = c->picture.source,
        .now = c->picture.now, .errors = c->errors);
}

// It codes what the other viewers now have, and not the field. It leaves its symbols in `source`.
static void code_join(camera *c, int step, batch *b) {
    sheet s = c->head.picture;
    s.is_fresh = 1;
    s.step = step;
    sheet_buffers on = c->picture;
    on.source = c->picture.now;
    on.now = c->picture.source;
    find_coefficients(c, &s, &on, b);
    quantise(c, &s, c->picture.source, b);
}

// A shot

static int step_within_range(double elements) {
    return (int)fmin(fmax(16 * elements, 16), UINT16_MAX);
}

// A signed field keeps its scale while its peak is neither clipped nor too coarse.
static void plan_head(camera *c, const camera_subject *subject, const shot_order *order) {
    film_head *head = &c->head;
    bool is_dye = head->picture.use == SHEET_DYE;
    float wanted = is_dye ? 1.0f / FILM_ONE : subject->scale;
    bool is_fresh =
        order->is_fresh || !c->has_shot || wanted > 2 * head->scale || wanted < head->scale / 2;
    head->scale = is_fresh ? wanted : head->scale;
    head->base = head->serial;
    head->picture.is_fresh = is_fresh;
    head->picture.step = step_within_range(order->step * FILM_ONE * wanted / head->scale);
    head->picture.loss =
        is_dye ? (int)fmin(round(-4096 * expm1(-subject->image.decay * subject->seconds)), 4095)
               : 0;
    head->picture.dither = is_dye ? head->serial * DITHER_STRIDE % 4096 : 0;
    head->are_masks_fresh = is_fresh || order->wants_join;
    head->flow.step = step_within_range(flow_step_pixels * (1 << FLOW_BITS) *
                                        sqrt(10 * order->step) * 4 / (1 << head->flow.pitch));
}

static bool download(batch *b, buffer *from, slab *to, size_t count, size_t item_bytes) {
    if (!slab_reserve(to, count, item_bytes))
        return false;
    batch_download(b, from, to->items, count * item_bytes);
    return true;
}

static bool download_sheet(batch *b, const sheet *s, const sheet_buffers *from, shot_sheet *to) {
    slab_swap(&to->mask, &to->earlier_mask);
    return download(b, from->symbols, &to->symbols, sheet_row(s, s->height), sizeof(texel)) &&
           download(b, from->mask, &to->mask, sheet_block_count(s), sizeof(dark_block));
}

static bool is_all(const slab *s, size_t bytes, uint8_t value) {
    const uint8_t *first = s->items;
    return first[0] == value && memcmp(first, first + 1, bytes - 1) == 0;
}

static bool is_dark(const sheet *s, const shot_sheet *found) {
    return is_all(&found->mask, sheet_block_count(s) * sizeof(dark_block), 0xff);
}

static bool has_same_mask(const sheet *s, const shot_sheet *found) {
    return memcmp(found->mask.items, found->earlier_mask.items,
                  sheet_block_count(s) * sizeof(dark_block)) == 0;
}

static bool changes_nothing(const shot *taken) {
    const sheet *shown = &taken->head.picture;
    const sheet *flow = &taken->head.flow;
    return !shown->is_fresh && is_dark(flow, &taken->flow) && has_same_mask(flow, &taken->flow) &&
           has_same_mask(shown, &taken->picture) &&
           (is_dark(shown, &taken->picture) ||
            (shown->loss == 0 &&
             is_all(&taken->picture.symbols, sheet_row(shown, shown->height) * sizeof(texel), 0)));
}

static double rms_error(const shot *taken) {
    const sheet *s = &taken->head.picture;
    const float *errors = taken->errors.items;
    double sum = 0;
    for (size_t i = 0; i < error_count(s); i++)
        sum += errors[i];
    return taken->head.scale * sqrt(sum / s->width / s->height / s->channels);
}

bool camera_record(camera *c, const camera_subject *subject, const shot_order *order, batch *b,
                   shot *taken, fault *f) {
    const sheet *shown = &c->head.picture;
    plan_head(c, subject, order);
    buffer *last = c->picture.now;
    c->picture.now = c->earlier;
    c->earlier = last;
    observe_picture(c, subject, order->shrink, b);
    observe_flow(c, subject, order, b);
    code_flow(c, b);
    code_picture(c, b);
    taken->join_step = order->wants_join && !shown->is_fresh
                           ? step_within_range(join_step_share * shown->step / 16)
                           : 0;
    if (taken->join_step)
        code_join(c, taken->join_step, b);

    c->has_shot = false;
    if (!download_sheet(b, shown, &c->picture, &taken->picture) ||
        !download_sheet(b, &c->head.flow, &c->flow, &taken->flow) ||
        !download(b, c->errors, &taken->errors, error_count(shown), sizeof(float)) ||
        (taken->join_step && !download(b, c->picture.source, &taken->join_symbols,
                                       sheet_row(shown, shown->height), sizeof(texel))))
        return fail(f, STATUS_RESOURCE_EXHAUSTED, "there is not enough memory for a frame");
    return true;
}

void camera_collect(camera *c, shot *taken) {
    c->has_shot = true;
    taken->head = c->head;
    taken->head.serial = c->head.serial += !changes_nothing(taken);
    taken->error = rms_error(taken);
}
