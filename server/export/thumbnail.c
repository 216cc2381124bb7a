#include "server/export/thumbnail.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/tree.h"
#include "server/export/discs.h"
#include "server/export/export.h"

enum {
    LONGER_SIDE = 400,
    SAMPLES = 3, // Along each side of a pixel.
};

static const vector stone = {0.05, 0.06, 0.09};
static const vector dry_ground = {0.004, 0.005, 0.009};
static const vector clear_water = {0.02, 0.22, 0.42};
static const vector air = {0.008, 0.012, 0.025};
static const vector swarm_colours[3] = {{1.5, 0.8, 0.25}, {1, 0.1, 0.4}, {0.05, 0.4, 1.1}};

// A place in the picture, in shares of its width and height.
typedef struct spot {
    double across;
    double up;
} spot;

typedef struct easel {
    const thumbnail_parts *parts;
    vector background;
    const json_t *ramp;
    cells samples;
    uint32_t *particles; // Of a liquid: the one that each sample shows.
    uint32_t *walls;     // Likewise, in 2D.
} easel;

// Colours

static vector colour_of(const json_t *list) {
    double channels[3];
    tree_read_vector(list, channels);
    return vector_of(channels);
}

static vector blend(vector from, vector to, double share) {
    return vector_along(from, vector_minus(to, from), fmin(fmax(share, 0), 1));
}

static vector along_ramp(const json_t *ramp, double share) {
    size_t last = json_array_size(ramp) - 1;
    double place = fmin(fmax(share, 0), 1) * (double)last;
    size_t low = (size_t)fmin(place, (double)last - 1);
    return blend(colour_of(json_array_get(ramp, low)), colour_of(json_array_get(ramp, low + 1)),
                 place - (double)low);
}

// Bright dye saturates softly, and hides what is behind it.
static vector lay_over(vector behind, vector dye) {
    vector lit = {-expm1(-1.5 * dye.x), -expm1(-1.5 * dye.y), -expm1(-1.5 * dye.z)};
    return vector_along(lit, behind, 1 - fmax(lit.x, fmax(lit.y, lit.z)));
}

// Kinds

static const float *cell_at(const field_values *read, spot at) {
    cells grid = cells_of(read);
    size_t index = (size_t)(at.up * (double)grid.rows) * grid.columns +
                   (size_t)(at.across * (double)grid.columns);
    return read->values + index * (size_t)read->field.channels;
}

static vector dye_at(const easel *e, spot at) {
    const float *dye = cell_at(&e->parts->fields[0], at);
    return e->ramp ? along_ramp(e->ramp, dye[0] + dye[1] + dye[2])
                   : (vector){dye[0], dye[1], dye[2]};
}

static vector paint_dye(const easel *e, spot at) {
    return lay_over(e->background, dye_at(e, at));
}

static vector paint_grid(const easel *e, spot at) {
    return blend(paint_dye(e, at), stone, *cell_at(&e->parts->fields[1], at));
}

static vector paint_pipes(const easel *e, spot at) {
    return blend(lay_over(stone, dye_at(e, at)), vector_along(dry_ground, e->background, 1),
                 *cell_at(&e->parts->fields[1], at));
}

static vector paint_swarm(const easel *e, spot at) {
    const float *density = cell_at(&e->parts->fields[0], at);
    vector light = {0};
    for (int i = 0; i < 3; i++)
        light = vector_along(light, e->ramp ? along_ramp(e->ramp, i / 2.0) : swarm_colours[i],
                             density[i]);
    return lay_over(e->background, light);
}

// It is seen from the front, and is darker further back.
static vector paint_liquid(const easel *e, spot at) {
    const field_values *read = &e->parts->fields[0];
    size_t sample = (size_t)(at.up * (double)e->samples.rows) * e->samples.columns +
                    (size_t)(at.across * (double)e->samples.columns);
    size_t shown = e->particles[sample];
    if (shown == NO_PARTICLE)
        return e->walls && e->walls[sample] != NO_PARTICLE ? vector_times(stone, 2)
                                                           : vector_along(air, e->background, 1);
    const float *dye = &read->values[3 * shown];
    double nearness = read->dimensions == 3 ? read->positions[3 * shown + 2] / read->size[2] : 1;
    return vector_times(lay_over(clear_water, (vector){dye[0], dye[1], dye[2]}),
                        (0.3 + 0.7 * nearness) * (0.6 + 0.8 * at.up));
}

typedef struct style {
    const char *kind;
    const char *fields[THUMBNAIL_FIELDS];
    vector (*paint)(const easel *e, spot at);
} style;

static const style styles[] = {
    {"grid", {"dye", "solid"}, paint_grid},
    {"pipes", {"dye", "solid"}, paint_pipes},
    {"liquid", {"dye", "boundary"}, paint_liquid},
    {"swarm", {"density_map"}, paint_swarm},
    {NULL, {"dye"}, paint_dye}, // Any other.
};

static const style *style_of(const thumbnail_parts *parts) {
    size_t i = 0;
    while (styles[i].kind && strcmp(styles[i].kind, parts->kind) != 0)
        i++;
    return &styles[i];
}

const char *thumbnail_field_name(const thumbnail_parts *parts, size_t index) {
    return index < THUMBNAIL_FIELDS ? style_of(parts)->fields[index] : NULL;
}

// The picture

static cells find_samples(const double size[3]) {
    double per_metre = LONGER_SIDE / fmax(size[0], size[1]);
    double columns = SAMPLES * fmax(1, round(size[0] * per_metre));
    double rows = SAMPLES * fmax(1, round(size[1] * per_metre));
    return (cells){(size_t)columns, (size_t)rows, size[0] / columns, size[1] / rows};
}

static void paint_all(const easel *e, float *pixels) {
    const style *chosen = style_of(e->parts);
    for (size_t y = 0; y < e->samples.rows; y++) {
        for (size_t x = 0; x < e->samples.columns; x++) {
            spot at = {((double)x + 0.5) / (double)e->samples.columns,
                       ((double)y + 0.5) / (double)e->samples.rows};
            vector colour = chosen->paint(e, at);
            float *pixel =
                &pixels[3 * (y / SAMPLES * (e->samples.columns / SAMPLES) + x / SAMPLES)];
            for (int channel = 0; channel < 3; channel++)
                pixel[channel] += (float)(vector_part(colour, channel) / (SAMPLES * SAMPLES));
        }
    }
}

// The world may have been replaced while its fields were read.
static bool are_of_the_kind(const thumbnail_parts *parts) {
    bool is_liquid = style_of(parts)->paint == paint_liquid;
    return (parts->fields[0].field.site == SITE_PARTICLES) == is_liquid;
}

bool thumbnail_write(const thumbnail_parts *parts, FILE *out, fault *f) {
    if (!are_of_the_kind(parts))
        return fail(f, STATUS_CONFLICT, "the world was replaced while it was being drawn");
    const field_values *first = &parts->fields[0];
    easel e = {
        .parts = parts,
        .background = colour_of(json_object_get(parts->look, "background")),
        .ramp = json_object_get(parts->look, "ramp"),
        .samples = find_samples(first->size),
    };
    if (first->field.site == SITE_PARTICLES)
        e.particles = discs_draw(first, e.samples);
    if (e.particles && parts->fields[1].dimensions == 2)
        e.walls = discs_draw(&parts->fields[1], e.samples);

    field_values drawn = *first;
    drawn.field = (field){"thumbnail", "", 3, LOOK_COLOUR, .site = SITE_CELLS};
    drawn.layout.lengths[0] = e.samples.rows / SAMPLES;
    drawn.layout.lengths[1] = e.samples.columns / SAMPLES;
    drawn.layout.count = 3 * drawn.layout.lengths[0] * drawn.layout.lengths[1];
    drawn.size[0] = (double)e.samples.columns;
    drawn.size[1] = (double)e.samples.rows;
    drawn.values = allocate(drawn.layout.count, sizeof(float));
    paint_all(&e, drawn.values);
    bool is_written = png_write_field(&drawn, out, f);
    free(drawn.values);
    free(e.walls);
    free(e.particles);
    return is_written;
}

void thumbnail_parts_clear(thumbnail_parts *parts) {
    for (size_t i = 0; i < THUMBNAIL_FIELDS; i++)
        field_values_clear(&parts->fields[i]);
}
