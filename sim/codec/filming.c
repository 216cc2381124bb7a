// A sim's cameras. Each is made when it is first asked for, and given up once it has stood idle.

#include <stdlib.h>

#include "protocol/codec/film/projector.h"
#include "sim/codec/camera.h"
#include "sim/sim_parts.h"

static const double idle_seconds = 5;

typedef struct filming {
    struct filming *next;
    const field *which;
    int reel;
    int shrink;
    uint64_t last_steps;
    camera *camera;
} filming;

static double seconds_since(const sim *s, const filming *f) {
    return (double)(s->stage.steps - f->last_steps) * stage_step_seconds(&s->stage);
}

static void drop(filming **link) {
    filming *dropped = *link;
    *link = dropped->next;
    camera_destroy(dropped->camera);
    free(dropped);
}

void sim_drop_cameras(sim *s, bool only_idle) {
    for (filming **link = &s->filmings; *link;) {
        if (!only_idle || seconds_since(s, *link) > idle_seconds)
            drop(link);
        else
            link = &(*link)->next;
    }
}

static filming *find_filming(sim *s, const camera_subject *subject, const shot_order *order,
                             fault *f) {
    filming **link = &s->filmings;
    while (*link && ((*link)->which != subject->which || (*link)->reel != order->reel))
        link = &(*link)->next;
    if (*link && (*link)->shrink == order->shrink)
        return *link;
    if (*link)
        drop(link);

    camera *made = camera_create(s->device, subject, order->shrink, f);
    if (!made)
        return NULL;
    filming *added = allocate(1, sizeof *added);
    *added =
        (filming){s->filmings, subject->which, order->reel, order->shrink, s->stage.steps, made};
    s->filmings = added;
    return added;
}

static field_image velocity_of(const sim *s) {
    const kind *own = s->scene->kind;
    for (size_t i = 0; i < own->field_count; i++) {
        if (own->fields[i].look == LOOK_VECTOR && own->fields[i].site == SITE_CELLS)
            return s->type->image(s->solver, i);
    }
    return (field_image){0};
}

bool sim_shoot(sim *s, const field *which, const shot_order *order, shot *taken, fault *f) {
    field_shape layout;
    camera_subject subject = {which, sim_develop(s, which, &layout), .velocity = velocity_of(s)};
    shot_order fitted = *order;
    while (level_length((int)layout.lengths[0], fitted.shrink) *
               level_length((int)layout.lengths[1], fitted.shrink) >
           PROJECTOR_MAX_PIXELS)
        fitted.shrink++;
    filming *own = find_filming(s, &subject, &fitted, f);
    if (!own)
        return false;

    if (which->look != LOOK_COLOUR) {
        quantiser *q = sim_quantiser(s, f);
        if (!q ||
            !quantiser_find_step(q, subject.image, which->finest_step, s->batch, &subject.scale, f))
            return false;
        subject.scale /= 2;
        batch_clear(s->batch);
    }
    subject.seconds = seconds_since(s, own);
    own->last_steps = s->stage.steps;
    return camera_shoot(own->camera, &subject, &fitted, s->batch, taken, f);
}
