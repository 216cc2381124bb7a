// The work of swarm_poll on every `stride`th individual of one piece of the swarm.
#ifndef SHADERS_SWARM_POLL_H
#define SHADERS_SWARM_POLL_H

#include "shaders/swarm/props.h"

FORMULA vec4 answer_of(question q, vec4 velocity, float neighbours) {
    float speed = length3(velocity);
    if (q.reading == POLL_HEADING)
        return with_fourth(velocity / max(speed, 1e-20f), speed);
    if (q.reading == POLL_COMPANY)
        return vec4(speed, neighbours, 0.0f, neighbours);
    float value = q.reading == POLL_SPEED ? speed : velocity[q.reading];
    return vec4(value, 1.0f, value > q.threshold ? 1.0f : 0.0f, q.sign * value);
}

FORMULA vec4 poll_piece(READS(question, questions), READS(prop, props), READS(float, pool),
                        READS(vec4, positions), READS(vec4, velocities), READS(float, neighbours),
                        poll_params poll, int row, int offset, int stride) {
    question q = questions[row / poll.pieces];
    int each = poll.count / poll.pieces + 1;
    int first = row % poll.pieces * each;
    int end = min(first + each, poll.count);
    prop p = props[max(q.prop_index, 0)];
    bool reads_neighbours = q.reading == POLL_COMPANY && poll.is_flock != 0;

    vec4 result = NO_ANSWERS;
    for (int i = first + offset; i < end; i += stride) {
        if (q.prop_index >= 0 && !(may_be_within(p.center, positions[i], 0.0f) &&
                                   prop_distance(PASS(pool), p, positions[i]) <= 0.0f))
            continue;
        result = reduce_pair(result,
                             answer_of(q, velocities[i], reads_neighbours ? neighbours[i] : 0.0f));
    }
    return result;
}

#endif
