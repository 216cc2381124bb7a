#include "protocol/codec/series.h"

enum {
    UNIT = 64,
    PERSISTENCE_BITS = 8,
};

static void follow(running_means *means, int channel, int32_t old, int32_t now) {
    means->now[channel] += ((int64_t)now * UNIT - means->now[channel]) >> 2;
    means->old[channel] += ((int64_t)old * UNIT - means->old[channel]) >> 2;
}

// An expectation that lies between two integers errs towards the further one, so the error's sign
// is turned to point that way, and how far it lies is a context.
element series_code_kept(series *s, coder *c, element old, element now) {
    for (int i = 0; i < s->channels; i++) {
        int64_t deviation = (int64_t)old.at[i] * UNIT - s->means.old[i];
        int64_t expected = s->means.now[i] + (deviation * s->persistence >> 6);
        int64_t nearest = (expected + UNIT / 2) >> 6;
        int64_t fraction = expected - nearest * UNIT;
        int64_t way = fraction < 0 ? -1 : 1;

        integer_model *m =
            &s->kept[size_class(s->activity >> 2, SERIES_ACTIVITIES - 1)][fraction * way / 11];
        int64_t error = code_integer(c, m, (int32_t)((now.at[i] - nearest) * way));
        now.at[i] = coder_element(c, nearest + error * way);
        s->activity = s->activity - ((s->activity + 7) >> 3) + 8 * (uint64_t)magnitude_of(error);
        follow(&s->means, i, old.at[i], now.at[i]);
    }
    return now;
}

element series_code_new(series *s, coder *c, element now) {
    for (int i = 0; i < s->channels; i++) {
        int32_t last = s->last_new.at[i];
        int64_t change = code_integer(c, &s->added[i][s->last_new_class], now.at[i] - last);
        now.at[i] = coder_element(c, last + change);
        s->last_new_class = size_class((uint64_t)magnitude_of(change), SERIES_ACTIVITIES - 1);
    }
    s->last_new = now;
    return now;
}

void series_fit_add(series_fit *fit, int channels, element old, element now) {
    for (int i = 0; i < channels; i++) {
        double before = (double)((int64_t)old.at[i] * UNIT - fit->means.old[i]);
        double after = (double)((int64_t)now.at[i] * UNIT - fit->means.now[i]);
        fit->products += before * after;
        fit->squares += before * before;
        follow(&fit->means, i, old.at[i], now.at[i]);
    }
}

void series_code_persistence(series *s, coder *c, const series_fit *fit) {
    const double most = (1 << PERSISTENCE_BITS) - 1;
    double best = fit->squares > 0 ? UNIT * fit->products / fit->squares + 0.5 : UNIT;
    best = best < 0 ? 0 : best > most ? most : best;
    s->persistence = (int)code_bits(c, PERSISTENCE_BITS, (uint32_t)best);
}
