#include "sim/swarm/poll.h"

#include <stdlib.h>

#include "sim/swarm/swarm_parts.h"

enum {
    INDIVIDUALS_PER_PIECE = 2048,
    MAX_PIECES = 1024,
    MAX_ROWS = 32768,
};

poll poll_create(arena *memory) {
    return (poll){
        .device_questions = store_create(memory, 16, sizeof(question)),
        .device_answers = store_create(memory, 2 * MAX_PIECES, sizeof(vec4)),
    };
}

void poll_destroy(poll *p) {
    store_destroy(&p->device_questions);
    store_destroy(&p->device_answers);
    free(p->answers);
}

void poll_record(poll *p, const swarm *s, int asked, const question *questions, int count,
                 batch *b) {
    p->pieces = min(min(asked / INDIVIDUALS_PER_PIECE + 1, MAX_PIECES), MAX_ROWS / max(count, 1));
    size_t rows = (size_t)count * (size_t)p->pieces;
    p->answers = reallocate(p->answers, rows, sizeof *p->answers);
    store_upload(&p->device_questions, questions, (size_t)count, b);
    store_reserve(&p->device_answers, rows, b);

    poll_params params = {asked, p->pieces, s->rules.now.is_flock};
    RUN(b, swarm_poll, 1, (int)rows, &params, .questions = p->device_questions.buffer,
        .props = s->props.device_props.buffer, .pool = s->props.device_pool.buffer,
        .positions = s->all.positions[0].buffer, .velocities = s->all.velocities[0].buffer,
        .neighbours = s->neighbours, .answers = p->device_answers.buffer);
    batch_download(b, p->device_answers.buffer, p->answers, rows * sizeof *p->answers);
}

poll_answer poll_read(const poll *p, int index) {
    poll_answer total = {.largest = -INFINITY};
    for (int row = index * p->pieces; row < (index + 1) * p->pieces; row++) {
        for (int i = 0; i < 3; i++)
            total.sums[i] += p->answers[row][i];
        total.largest = fmax(total.largest, p->answers[row][3]);
    }
    return total;
}
