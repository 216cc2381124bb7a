// Films a field: it keeps on the device the picture that viewers have, and finds each frame's
// symbols.
#pragma once

#include "protocol/codec/film/shot.h"
#include "sim/solver.h"

typedef struct camera camera;

// What is in front of it now.
typedef struct camera_subject {
    const field *which;
    field_image image;
    field_image velocity; // Its values are NULL in a world that has none.
    double seconds;       // Since the last shot.
    float scale;          // For a signed field: one at which its peak is about FILM_ONE.
} camera_subject;

camera *camera_create(device *d, const camera_subject *subject, int shrink, fault *f);
void camera_destroy(camera *c);
size_t camera_pixels(const camera *c);

// Records a shot in a batch, which may hold runs already. Once that has run, `camera_collect`
// completes the shot. Without it, the next shot is fresh.
bool camera_record(camera *c, const camera_subject *subject, const shot_order *order, batch *b,
                   shot *taken, fault *f);
void camera_collect(camera *c, shot *taken);
