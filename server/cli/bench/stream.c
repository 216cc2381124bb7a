// What a viewer of sloshing water is sent, as particles and as a shell, beside plain frames.

#include <math.h>
#include <stdlib.h>

#include "server/cli/bench/slosh.h"
#include "server/cli/bench/surface_gap.h"
#include "server/cli/bench/trial.h"
#include "server/core/stream/compact.h"

enum {
    FRAMES_PER_GAP = 5 // Looking at a surface takes far longer than a frame.
};

typedef struct stream_findings {
    pipeline plain;
    pipeline compact;
    double particles;
    double error; // The largest, in spacings.
    double points;
    double most_bytes; // In a frame.
    double widest_cell;
} stream_findings;

typedef bool frame_judge(const slosh *s, int64_t frame, stream_findings *found, fault *f);

static double total_bytes(const pipeline *c) {
    return c->totals.position_bytes + c->totals.dye_bytes;
}

// The encoder knows which particle is which.
static bool judge_particles(const slosh *s, int64_t frame, stream_findings *found, fault *f) {
    (void)frame;
    (void)f;
    const float *truth = found->compact.draft.readings[s->about.position_index].values;
    const cloud_point *points = particles_encoder_cloud(found->compact.encoder)->points.items;
    for (size_t i = 0; i < found->compact.count; i++) {
        const float *decoded = &found->compact.positions[3 * i];
        const float *real = &truth[3 * (size_t)points[i].source];
        vector error = {decoded[0] - real[0], decoded[1] - real[1], decoded[2] - real[2]};
        found->error = fmax(found->error, vector_length(error) / s->about.resolution);
    }
    return true;
}

static bool judge_shell(const slosh *s, int64_t frame, stream_findings *found, fault *f) {
    const json_t *details = found->compact.draft.alone[s->about.position_index].details;
    found->widest_cell =
        fmax(found->widest_cell, json_number_value(json_object_get(details, "step")));
    if (frame % FRAMES_PER_GAP != 0)
        return true;
    size_t count;
    float *truth = slosh_read(s, s->about.position_index, &count, f);
    if (!truth)
        return false;
    point_set drawn = {found->compact.positions, found->compact.count};
    found->error = fmax(found->error, surface_gap((point_set){truth, count}, drawn, s->scene->size,
                                                  s->about.resolution));
    free(truth);
    return true;
}

static bool watch(slosh *s, frame_judge *judge, stream_findings *found, fault *f) {
    for (int64_t frame = 0; frame < s->frame_count; frame++) {
        double bytes_before = total_bytes(&found->compact);
        if (!slosh_advance(s, f) || !pipeline_send(&found->plain, s, f) ||
            !pipeline_send(&found->compact, s, f) || !judge(s, frame, found, f))
            return false;
        found->points += (double)found->compact.count / (double)s->frame_count;
        found->most_bytes = fmax(found->most_bytes, total_bytes(&found->compact) - bytes_before);
    }
    found->particles = stats_find(&sim_last_report(s->sim)->stats, "particles");
    return true;
}

static json_t *describe(const slosh *s, const stream_findings *found, bool is_shell) {
    const pipeline_totals *sent = &found->compact.totals;
    double frames = (double)s->frame_count;
    double to_megabits = 8e-6 * SLOSH_FRAME_RATE;
    json_t *row = json_pack("{sI}", "particles", (json_int_t)found->particles);
    if (is_shell) {
        set_figure(row, "plain_megabits", to_megabits * total_bytes(&found->plain) / frames);
        set_figure(row, "megabits", to_megabits * total_bytes(&found->compact) / frames);
        set_figure(row, "dye_megabits", to_megabits * sent->dye_bytes / frames);
        set_figure(row, "peak_megabits", to_megabits * found->most_bytes);
        set_figure(row, "points", found->points);
        set_figure(row, "pitch", ceil(found->widest_cell / s->about.resolution - 1e-3));
    } else {
        double items = frames * found->particles;
        set_figure(row, "plain_bytes", total_bytes(&found->plain) / items);
        set_figure(row, "plain_encode_ms", found->plain.totals.encode_ms / frames);
        set_figure(row, "bytes", total_bytes(&found->compact) / items);
        set_figure(row, "dye_bytes", sent->dye_bytes / items);
    }
    set_figure(row, "error", found->error);
    set_figure(row, "read_ms", sent->read_ms / frames);
    set_figure(row, "encode_ms", sent->encode_ms / frames);
    set_figure(row, "decode_ms", sent->decode_ms / frames);
    return row;
}

static bool run(device *d, const bench_options *options, bool is_shell, json_t *rows, fault *f) {
    stream_findings found = {
        .plain = pipeline_create(&plain_encoder),
        .compact = pipeline_create(is_shell ? &shell_encoder : &particles_encoder),
    };
    slosh s;
    bool is_done = slosh_create(&s, d, options, f) &&
                   watch(&s, is_shell ? judge_shell : judge_particles, &found, f);
    if (is_done)
        json_array_append_new(rows, describe(&s, &found, is_shell));
    slosh_destroy(&s);
    pipeline_destroy(&found.plain);
    pipeline_destroy(&found.compact);
    return is_done;
}

static bool run_stream(device *d, const bench_options *options, json_t *rows, fault *f) {
    return run(d, options, false, rows, f);
}

static bool run_shell(device *d, const bench_options *options, json_t *rows, fault *f) {
    return run(d, options, true, rows, f);
}

static const bench_column stream_columns[] = {
    {"particles", "particles", 0},       {"plain_bytes", "plain B", 2},
    {"plain_encode_ms", "encode ms", 2}, {"bytes", "compact B", 3},
    {"dye_bytes", "of it dye", 3},       {"error", "error", 4},
    {"read_ms", "read ms", 2},           {"encode_ms", "encode ms", 2},
    {"decode_ms", "decode ms", 2},
};

const bench_case stream_bench = {
    .name = "stream",
    .summary = "bytes a particle a frame of sloshing water, and the largest error in spacings",
    .columns = stream_columns,
    .column_count = COUNT_OF(stream_columns),
    .run = run_stream,
};

static const bench_column shell_columns[] = {
    {"particles", "particles", 0}, {"plain_megabits", "plain", 1},
    {"megabits", "shell", 2},      {"dye_megabits", "of it dye", 2},
    {"peak_megabits", "peak", 2},  {"points", "points", 0},
    {"pitch", "pitch", 0},         {"error", "distance", 3},
    {"read_ms", "read ms", 2},     {"encode_ms", "encode ms", 2},
    {"decode_ms", "decode ms", 2},
};

const bench_case shell_bench = {
    .name = "shell",
    .summary =
        "Mbit/s of that water's shell, and its largest distance from the surface in spacings",
    .columns = shell_columns,
    .column_count = COUNT_OF(shell_columns),
    .run = run_shell,
};
