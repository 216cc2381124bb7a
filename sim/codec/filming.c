// A sim's cameras. Each is made when it is first asked for, and given up once it has stood idle.

#include <stdlib.h>

#include "protocol/codec/film/projector.h"
#include "sim/codec/camera.h"
#include "sim/sim_parts.h"

static const double idle_seconds = 5;
// Shots share a submission up to this, which bounds the memory that they are staged in.
static const size_t shared_pixels = 1 << 22;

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

// Into the sim's batch. Returns NULL if it fails.
static camera *record_shot(sim *s, const field *which, const shot_order *order, shot *taken,
                           fault *f) {
    field_shape layout;
    camera_subject subject = {which, sim_develop(s, which, &layout), .velocity = velocity_of(s)};
    shot_order fitted = *order;
    while (level_length((int)layout.lengths[0], fitted.shrink) *
               level_length((int)layout.lengths[1], fitted.shrink) >
           PROJECTOR_MAX_PIXELS)
        fitted.shrink++;
    filming *own = find_filming(s, &subject, &fitted, f);
    if (!own)
        return NULL;

    if (which->look != LOOK_COLOUR) {
        quantiser *q = sim_quantiser(s, f);
        if (!q ||
            !quantiser_find_step(q, subject.image, which->finest_step, s->batch, &subject.scale, f))
            return NULL;
        subject.scale /= 2;
        batch_clear(s->batch);
    }
    subject.seconds = seconds_since(s, own);
    own->last_steps = s->stage.steps;
    return camera_record(own->camera, &subject, &fitted, s->batch, taken, f) ? own->camera : NULL;
}

// Takes the first few, and returns how many.
static size_t shoot_some(shooting *all, size_t most) {
    camera **cameras = allocate(most, sizeof(camera *));
    batch **batches = allocate(most, sizeof(batch *));
    size_t count = 0;
    size_t batch_count = 0;
    for (size_t pixels = 0; count < most && pixels < shared_pixels; count++) {
        shooting *one = &all[count];
        cameras[count] = record_shot(one->sim, one->which, one->order, one->taken, one->failure);
        if (cameras[count]) {
            batches[batch_count++] = one->sim->batch;
            pixels += camera_pixels(cameras[count]);
        }
    }

    fault f;
    bool has_run = batch_count > 0 && device_submit(all->sim->device, batches, batch_count, &f);
    for (size_t i = 0; i < count; i++) {
        all[i].is_taken = cameras[i] && has_run;
        if (all[i].is_taken)
            camera_collect(cameras[i], all[i].taken);
        else if (cameras[i])
            *all[i].failure = f;
    }
    free((void *)batches);
    free((void *)cameras);
    return count;
}

void sim_shoot(shooting *all, size_t count) {
    for (size_t done = 0; done < count;)
        done += shoot_some(&all[done], count - done);
}
