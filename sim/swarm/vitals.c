// A swarm's stats.

#include "sim/swarm/swarm_parts.h"

// Particles are in no order, so the first are a fair sample.
enum {
    MOST_PARTICLES_ASKED = 65536
};

enum {
    VITAL_HEADING,
    VITAL_COMPANY,
    VITAL_COUNT,
};

static const question questions[VITAL_COUNT] = {
    [VITAL_HEADING] = {.prop_index = -1, .reading = POLL_HEADING},
    [VITAL_COMPANY] = {.prop_index = -1, .reading = POLL_COMPANY},
};

static int count_asked(const swarm *s) {
    const swarm_step *now = &s->rules.now;
    return now->is_flock ? now->count : min(now->count, MOST_PARTICLES_ASKED);
}

void swarm_record_vitals(swarm *s, batch *b) {
    poll_record(&s->vitals, s, count_asked(s), questions, VITAL_COUNT, b);
}

bool swarm_is_finite(const swarm *s) {
    return isfinite(poll_read(&s->vitals, VITAL_COMPANY).sums[0]);
}

stat_list swarm_list_stats(const void *solver) {
    const swarm *s = solver;
    double grain = swarm_grain(s->stage->scene);
    double asked = count_asked(s);
    poll_answer heading = poll_read(&s->vitals, VITAL_HEADING);
    poll_answer company = poll_read(&s->vitals, VITAL_COMPANY);
    return (stat_list){{
        {"particles", s->rules.now.count, STAT_COUNT},
        {"polarization", vector_length(vector_of(heading.sums)) / asked, STAT_NUMBER},
        {"mean_speed", company.sums[0] / asked * grain, STAT_NUMBER},
        {"top_speed", heading.largest * grain, STAT_NUMBER},
        {s->rules.now.is_flock ? "neighbors_mean" : NULL, company.sums[1] / asked, STAT_NUMBER},
        {"neighbors_max", company.largest, STAT_COUNT},
    }};
}
