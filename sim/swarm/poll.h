// Questions that the device puts to the individuals of a swarm, and their summed answers.
#pragma once

#include "shaders/swarm/kernels.h"
#include "sim/compute/compute.h"

struct swarm;

typedef struct poll {
    vec4 *answers; // For each question, and each piece of the swarm.
    int pieces;
    store device_questions;
    store device_answers;
} poll;

typedef struct poll_answer {
    double sums[3];
    double largest;
} poll_answer;

poll poll_create(arena *memory);
void poll_destroy(poll *p);

// Asks the first `asked` individuals. The questions must last until the batch has run.
void poll_record(poll *p, const struct swarm *s, int asked, const question *questions, int count,
                 batch *b);
// Once it has.
poll_answer poll_read(const poll *p, int index);
