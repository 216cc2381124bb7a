// `codec: compact` for fields of cells: each is a film, whose step follows its error and its size.

#include <math.h>
#include <stdlib.h>

#include "protocol/codec/film/shot.h"
#include "server/core/stream/encoder.h"

// Dye's step lies between these, unless the budget calls for a coarser one.
static const double finest_dye_step = 2.0 / 255;
static const double coarsest_dye_step = 16.0 / 255;
static const double first_dye_step = 8.0 / 255;
static const double coarsest_step = 2;
// The RMS error of dye that its step is steered to is 40.8 dB. A screen magnifies errors in the
// dark, so while frames are smaller than this the step is made finer still.
static const double dye_error = 0.0091;
static const double easy_bits_per_pixel = 0.36;
static const double signed_step = 1.0 / 128;
// How much of the budget frames aim for, and how far a step may fall from one frame to the next.
static const double budget_share = 0.93;
static const double steepest_fall = 0.9;
// Past this share of the budget, the device works harder for smaller frames.
static const double tight_share = 0.4;
// More would go on a density map's noise. It is 7.9 Mbit/s at 512² and 30 Hz, and a smaller map may
// take as much.
static const double map_bits_per_pixel = 1;
static const double least_map_pixels = 512 * 512;

typedef struct field_film {
    shot_order order;
    shot taken;
    bool has_shot;
    bool is_tight;
    uint64_t tick; // Of the last frame.
    double step;
    double step_for_quality;
    double step_for_budget;
} field_film;

typedef struct film_state {
    field_film films[MAX_FIELDS];
    slab scratch;
} film_state;

static void clear(void *state) {
    film_state *s = state;
    for (size_t i = 0; i < MAX_FIELDS; i++)
        shot_clear(&s->films[i].taken);
    slab_clear(&s->scratch);
}

static bool is_filmed(const draft *d, size_t field_index) {
    return field_set_has(d->fields, field_index) && d->about.fields[field_index].site == SITE_CELLS;
}

static field_film *film_of(const film_reading *r, size_t field_index) {
    return &((film_state *)r->state)->films[field_index];
}

static shooting plan_shot(const film_reading *r, size_t field_index) {
    const draft *d = r->draft;
    const field *which = &d->about.fields[field_index];
    field_film *film = film_of(r, field_index);
    if (!film->has_shot)
        film->step_for_quality = which->look == LOOK_COLOUR ? first_dye_step : signed_step;
    film->step = fmax(film->step_for_quality, film->step_for_budget);
    film->order = (shot_order){d->reel,        d->shrink,  !film->has_shot,
                               d->wants_joins, film->step, film->is_tight};
    return (shooting){r->sim, which, &film->order, &film->taken, .failure = r->fault};
}

static void read_field(film_reading *all, size_t count, size_t field_index, shooting *shots) {
    size_t shot_count = 0;
    for (film_reading *r = all; r < all + count; r++)
        if (r->is_read && is_filmed(r->draft, field_index))
            shots[shot_count++] = plan_shot(r, field_index);
    sim_shoot(shots, shot_count);

    for (film_reading *r = all; r < all + count; r++) {
        bool is_wanted = r->is_read && is_filmed(r->draft, field_index);
        if (is_wanted)
            r->is_read = shots++->is_taken;
        film_of(r, field_index)->has_shot = is_wanted && r->is_read;
    }
}

void film_read_together(film_reading *all, size_t count) {
    shooting *shots = allocate(count, sizeof *shots);
    for (size_t i = 0; i < count; i++)
        all[i].is_read = all[i].sim != NULL;
    for (size_t field_index = 0; field_index < MAX_FIELDS; field_index++)
        read_field(all, count, field_index, shots);
    free(shots);
}

static bool read_fields(void *state, sim *s, draft *d, fault *f) {
    film_reading only = {state, s, d, .fault = f};
    film_read_together(&only, 1);
    return only.is_read;
}

static json_t *describe(const field_film *film) {
    const sheet *s = &film->taken.head.picture;
    field_shape layout = {s->channels > 1 ? 3 : 2,
                          .lengths = {(size_t)s->height, (size_t)s->width, (size_t)s->channels}};
    return json_pack("{s:s, s:o, s:f}", "codec", "compact", "shape", describe_shape(&layout),
                     "error", film->taken.error);
}

// Size falls more slowly than the step grows.
static double step_for_size(const field_film *film, double bytes, double wanted_bytes) {
    return film->step * fmax(pow(bytes / wanted_bytes, 0.6), steepest_fall);
}

static void steer(field_film *film, double bytes, double budget_bytes) {
    const sheet *s = &film->taken.head.picture;
    if (s->is_fresh)
        bytes /= 4;
    film->is_tight = bytes > tight_share * budget_bytes;
    film->step_for_budget =
        fmin(step_for_size(film, bytes, budget_share * budget_bytes), coarsest_step);
    if (s->use != SHEET_DYE)
        return;
    double for_error = film->step * sqrt(dye_error / fmax(film->taken.error, 1e-6));
    double for_ease = step_for_size(film, bytes, easy_bits_per_pixel / 8 * s->width * s->height);
    double wanted = fmax(fmin(for_error, for_ease), steepest_fall * film->step_for_quality);
    film->step_for_quality = fmin(fmax(wanted, finest_dye_step), coarsest_dye_step);
}

static bool write_frames(field_film *film, draft *d, size_t field_index, slab *scratch) {
    bool is_fresh = film->taken.head.picture.is_fresh;
    drafted_frame *own = is_fresh ? &d->alone[field_index] : &d->predicted[field_index];
    own->details = describe(film);
    own->is_still = !d->wants_stills && shot_is_still(&film->taken);
    if (!is_fresh)
        json_object_set_new(own->details, "base", json_integer((json_int_t)film->tick));
    if (!own->is_still)
        film->tick = d->tick;
    if (!shot_write(&film->taken, scratch, &own->data))
        return false;
    if (is_fresh || !d->wants_joins)
        return true;
    d->alone[field_index].details = describe(film);
    return shot_write_join(&film->taken, scratch, &d->alone[field_index].data);
}

static double bytes_of(const draft *d, size_t field_index) {
    const drafted_frame *predicted = &d->predicted[field_index];
    return (double)(predicted->details ? predicted : &d->alone[field_index])->data.size;
}

static double most_bytes(const field_film *film, const subject *about) {
    const sheet *s = &film->taken.head.picture;
    double pixels = fmax((double)s->width * s->height, least_map_pixels);
    return about->individuals > 0 ? map_bits_per_pixel / 8 * pixels : INFINITY;
}

// A field that takes less than its share of the budget leaves the rest to the others.
static bool encode(void *state, draft *d, fault *f) {
    film_state *own = state;
    double total = 0;
    int count = 0;
    for (size_t i = 0; i < d->about.field_count; i++) {
        if (!is_filmed(d, i))
            continue;
        if (!write_frames(&own->films[i], d, i, &own->scratch))
            return fail_for_memory(f);
        total += bytes_of(d, i);
        count++;
    }
    for (size_t i = 0; i < d->about.field_count; i++) {
        if (!is_filmed(d, i))
            continue;
        double share = fmax(d->budget_bytes / count, d->budget_bytes - total + bytes_of(d, i));
        steer(&own->films[i], bytes_of(d, i), fmin(share, most_bytes(&own->films[i], &d->about)));
    }
    return true;
}

const encoder_type film_encoder = {sizeof(film_state), clear, read_fields, encode};
