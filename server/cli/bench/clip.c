#include "server/cli/bench/clip.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/codec/film/projector.h"
#include "server/cli/bench/stopwatch.h"
#include "server/net/system_time.h"

typedef struct recording {
    const clip_plan *plan;
    device *device;
    playback *playback;
    subject about;
    size_t dye_index;
    void *encoder;
    projector *projector;
    const film_view *shown;
    uint64_t tick;
    clip_result sums;
    double squared_error;
} recording;

double psnr_of(double squared_error, double count) {
    return 10 * log10(255.0 * 255 * count / fmax(squared_error, 1e-3));
}

static bool run_until(recording *r, double seconds, fault *f) {
    const clip_plan *plan = r->plan;
    while ((double)r->tick < round(seconds * plan->scene->tick_rate)) {
        if (!plan->script(plan->context, r->playback, ++r->tick, f) ||
            !playback_tick(r->playback, f))
            return false;
    }
    return true;
}

static bool deliver(recording *r, const draft *d, fault *f) {
    const drafted_frame *frame = &d->predicted[r->dye_index];
    frame = frame->details ? frame : &d->alone[r->dye_index];
    if (frame->is_still && r->shown)
        return true;
    json_t *bodies = json_object();
    message *sent = draft_message(d, r->dye_index, frame, bodies);
    json_decref(bodies);
    r->sums.megabits += 8e-6 * (double)fwrite(sent->bytes, 1, sent->size, r->plan->stream);
    message_release(sent);

    double start_ms = thread_time_ms();
    r->shown = projector_read(r->projector, frame->data.bytes.items, frame->data.size);
    r->sums.decode_ms += thread_time_ms() - start_ms;
    return r->shown || fail(f, STATUS_INTERNAL, "the decoder refused a frame");
}

static bool send_frame(recording *r, fault *f) {
    draft d = {
        .about = r->about,
        .epoch = 1,
        .tick = r->tick,
        .fields = 1u << r->dye_index,
        .budget_bytes = r->plan->megabits * 1e6 / 8 / CLIP_FRAME_RATE,
    };
    double start_ms = thread_time_ms();
    double busy_ms = device_busy_ms(r->device);
    uint64_t waves = device_wave_count(r->device);
    bool is_done = film_encoder.read(r->encoder, playback_sim(r->playback), &d, f) &&
                   film_encoder.encode(r->encoder, &d, f);
    r->sums.encode_ms += thread_time_ms() - start_ms;
    r->sums.device_ms += device_busy_ms(r->device) - busy_ms;
    r->sums.dispatches += (double)(device_wave_count(r->device) - waves);
    is_done = is_done && deliver(r, &d, f);
    draft_clear(&d);
    return is_done;
}

static int level_of(float dye) {
    return (int)(255 * fminf(fmaxf(dye, 0), 1) + 0.5f);
}

static void compare_row(recording *r, const float *truth, const texel *shown, uint8_t *levels) {
    size_t length = 3 * (size_t)r->shown->width;
    int sum = 0;
    for (size_t i = 0; i < length; i++) {
        levels[i] = (uint8_t)level_of(truth[i]);
        levels[length + i] = (uint8_t)level_of(film_value(r->shown, shown[i / 3].at[i % 3]));
        sum += levels[i];
        int error = levels[i] - levels[length + i];
        r->squared_error += error * error;
    }
    r->sums.mean_level += sum;
    fwrite(levels, 1, length, r->plan->truth);
    fwrite(&levels[length], 1, length, r->plan->decoded);
}

static bool compare_frame(recording *r, fault *f) {
    field_shape layout;
    float *truth =
        sim_read_field(playback_sim(r->playback), &r->about.fields[r->dye_index], &layout, f);
    if (!truth)
        return false;
    size_t width = (size_t)r->shown->width;
    bool is_whole = layout.lengths[1] == width;
    uint8_t *levels = allocate(width, 6);
    for (size_t y = layout.lengths[0]; is_whole && y-- > 0;)
        compare_row(r, &truth[3 * width * y], &r->shown->picture[width * y], levels);
    free(levels);
    free(truth);
    return is_whole || fail(f, STATUS_INVALID_ARGUMENT,
                            "the dye has too many cells to be sent at its full size");
}

static bool measure_motion(recording *r, fault *f) {
    const scene *s = r->plan->scene;
    if (r->about.individuals > 0) {
        r->sums.mean_motion = NAN;
        return true;
    }
    const field *which = scene_find_field(s, "velocity", f);
    field_shape layout;
    float *velocity = which ? sim_read_field(playback_sim(r->playback), which, &layout, f) : NULL;
    if (!velocity)
        return false;
    double sum = 0;
    for (size_t i = 0; i < layout.count; i += 2)
        sum += sqrtf(velocity[i] * velocity[i] + velocity[i + 1] * velocity[i + 1]);
    free(velocity);
    r->sums.mean_motion +=
        2 * sum / (double)layout.count * r->shown->width / s->size[0] / CLIP_FRAME_RATE;
    return true;
}

static clip_result means_of(const recording *r) {
    clip_result mean = r->sums;
    mean.width = r->shown->width;
    mean.height = r->shown->height;
    double count = 3.0 * mean.width * mean.height * mean.frames;
    mean.psnr = psnr_of(r->squared_error, count);
    mean.mean_level /= count;
    mean.mean_motion /= mean.frames;
    mean.megabits *= (double)CLIP_FRAME_RATE / mean.frames;
    mean.device_ms /= mean.frames;
    mean.dispatches /= mean.frames;
    mean.encode_ms /= mean.frames;
    mean.decode_ms /= mean.frames;
    return mean;
}

static bool record_frames(recording *r, fault *f) {
    const clip_plan *plan = r->plan;
    do {
        double seconds = plan->lead_seconds + (double)++r->sums.frames / CLIP_FRAME_RATE;
        if (!run_until(r, seconds, f) || !send_frame(r, f) || !compare_frame(r, f) ||
            !measure_motion(r, f))
            return false;
    } while (r->sums.frames < round(plan->seconds * CLIP_FRAME_RATE));
    return true;
}

bool clip_record(device *d, const clip_plan *plan, clip_result *result, fault *f) {
    bool is_swarm = scene_count_individuals(plan->scene) > 0;
    const field *dye = scene_find_field(plan->scene, is_swarm ? "density_map" : "dye", f);
    if (!dye || dye->site != SITE_CELLS)
        return fail(f, STATUS_INVALID_ARGUMENT,
                    "`bench codec` needs a swarm, or a world with cells of dye");

    checkpoint *start = checkpoint_create(edition_create(scene_copy(plan->scene), NULL));
    recording r = {
        .plan = plan,
        .device = d,
        .playback = playback_start(d, system_time_source(), "clip", start, f),
        .about = subject_of(plan->scene),
        .encoder = allocate(1, film_encoder.state_bytes),
        .projector = projector_create(),
    };
    CHECK(r.projector);
    r.dye_index = (size_t)(dye - r.about.fields);
    bool is_done = r.playback && record_frames(&r, f);
    if (is_done)
        *result = means_of(&r);
    projector_destroy(r.projector);
    film_encoder.clear(r.encoder);
    free(r.encoder);
    playback_destroy(r.playback);
    return is_done;
}
