// The compact stream of dye or of a density map beside libx264: on a given scene, or on three grids
// and three swarms.

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "server/cli/bench/bench.h"
#include "server/cli/bench/players.h"
#include "server/cli/bench/stadium.h"
#include "server/cli/bench/swarm_clips.h"
#include "server/cli/bench/trial.h"
#include "server/cli/bench/x264.h"
#include "server/cli/command_file.h"
#include "server/cli/folders.h"
#include "server/cli/scene_argument.h"

enum {
    PIXEL_BYTES = 24, // The field is read, and the last picture is read and written.
    FILE_COUNT = 3,
};

static const double lead_seconds = 4;

typedef struct mood {
    const char *name;
    int players;
    double dye_decay;
} mood;

static const mood moods[] = {{"busy", 4, 0.45}, {"calm", 1, 1.5}, {"bright", 4, 0.05}};

typedef struct party {
    const scene *scene;
    player players[STADIUM_PLAYERS];
    int count;
} party;

static bool play(void *context, playback *p, uint64_t tick, fault *f) {
    (void)tick;
    party *all = context;
    bool is_done = true;
    for (int i = 0; is_done && i < all->count; i++) {
        json_t *commands = player_move(&all->players[i], all->scene);
        for (size_t j = 0; is_done && j < json_array_size(commands); j++)
            is_done = playback_apply(p, NULL, json_array_get(commands, j), f);
        json_decref(commands);
    }
    return is_done;
}

static bool replay(void *context, playback *p, uint64_t tick, fault *f) {
    return command_file_apply(context, p, tick, f);
}

static FILE *open_file(const char *folder, const char *name, fault *f) {
    char *path = NULL;
    CHECK(asprintf(&path, "%s/%s", folder ? folder : P_tmpdir, name) > 0);
    FILE *file = NULL;
    if (folders_make_parents(path, 0777, f)) {
        file = folder ? fopen(path, "w+") : tmpfile();
        if (!file)
            fail(f, STATUS_UNAVAILABLE, "cannot write %s: %s", path, strerror(errno));
    }
    free(path);
    return file;
}

static void describe(json_t *row, const clip_result *clip, double baseline) {
    set_figure(row, "width", clip->width);
    set_figure(row, "height", clip->height);
    set_figure(row, "frames", clip->frames);
    set_figure(row, "mean_level", clip->mean_level);
    set_figure(row, "pixels_per_frame", clip->mean_motion);
    set_figure(row, "psnr", clip->psnr);
    set_figure(row, "megabits", clip->megabits);
    set_figure(row, "x264_megabits", baseline);
    set_figure(row, "ratio", clip->megabits / baseline);
    set_figure(row, "encode_ms", clip->encode_ms);
    set_figure(row, "device_ms", clip->device_ms);
    set_figure(row, "decode_ms", clip->decode_ms);
}

static bool measure_clip(device *d, clip_plan plan, const bench_options *options, const char *name,
                         json_t *rows, fault *f) {
    static const char *const names[FILE_COUNT] = {"truth.rgb", "decoded.rgb", "stream.bin"};
    FILE **files[FILE_COUNT] = {&plan.truth, &plan.decoded, &plan.stream};
    bool is_done = true;
    for (int i = 0; is_done && i < FILE_COUNT; i++)
        is_done = (*files[i] = open_file(options->out, names[i], f)) != NULL;

    clip_result clip;
    plan.seconds = options->seconds;
    plan.megabits = options->megabits;
    is_done = is_done && clip_record(d, &plan, &clip, f);
    for (int i = 0; is_done && i < FILE_COUNT; i++) {
        if (fflush(*files[i]) != 0 || ferror(*files[i]))
            is_done = fail(f, STATUS_UNAVAILABLE, "cannot write %s: %s", names[i], strerror(errno));
    }
    if (is_done) {
        json_t *row = json_pack("{ss}", "clip", name);
        size_t individuals = scene_count_individuals(plan.scene);
        set_figure(row, "individuals", individuals > 0 ? (double)individuals : NAN);
        describe(row, &clip, options->is_alone ? NAN : x264_megabits(plan.truth, &clip));
        floor_set_figure(row, &options->floor, (double)PIXEL_BYTES * clip.width * clip.height,
                         &(lap_time){.dispatches = clip.dispatches});
        json_array_append_new(rows, row);
    }
    for (int i = 0; i < FILE_COUNT && *files[i]; i++)
        fclose(*files[i]);
    return is_done;
}

// Takes the scene, which is NULL after a failure.
static bool measure_party(device *d, scene *made, int players, const bench_options *options,
                          const char *name, json_t *rows, fault *f) {
    if (!made)
        return false;
    party all = {made, .count = players};
    for (int i = 0; i < all.count; i++)
        all.players[i] = player_create(made, 4 * (uint64_t)options->seed + (uint64_t)i);
    bool is_done = measure_clip(d, (clip_plan){made, play, &all, .lead_seconds = lead_seconds},
                                options, name, rows, f);
    scene_destroy(made);
    return is_done;
}

static bool measure_mood(device *d, const mood *m, const bench_options *options, json_t *rows,
                         fault *f) {
    json_int_t across = options->cells ? options->cells : 512;
    json_t *document =
        json_pack("{ss s[ii] s[II] s[II] s{sf sf sf}}", "kind", "grid", "size", 1, 1, "cells",
                  across / 2, across / 2, "dye_cells", across, across, "params", "confinement", 0.3,
                  "velocity_decay", 0.3, "dye_decay", m->dye_decay);
    scene *made = scene_create(document, &(scene_options){0}, f);
    json_decref(document);
    return measure_party(d, made, m->players, options, m->name, rows, f);
}

static bool measure_swarm(device *d, size_t index, const bench_options *options, json_t *rows,
                          fault *f) {
    swarm_clip chosen = swarm_clip_create(index, options, device_describe(d)->is_gpu);
    scene *made = scene_create(chosen.document, &(scene_options){0}, f);
    json_decref(chosen.document);
    party nobody = {0};
    bool is_done =
        made && measure_clip(d, (clip_plan){made, play, &nobody, .lead_seconds = lead_seconds},
                             options, chosen.name, rows, f);
    scene_destroy(made);
    return is_done;
}

static bool measure_given(device *d, const bench_options *options, json_t *rows, fault *f) {
    scene *loaded = scene_argument_load(
        options->scene, &(load_options){.scene.has_gpu = device_describe(d)->is_gpu}, f);
    if (!loaded)
        return false;
    checkpoint *start = checkpoint_create(edition_create(loaded, NULL));
    command_file commands = {0};
    bool is_done =
        (!options->commands || command_file_read(&commands, options->commands, start, f)) &&
        measure_clip(d, (clip_plan){loaded, replay, .context = &commands}, options, "given", rows,
                     f);
    command_file_clear(&commands);
    checkpoint_destroy(start);
    return is_done;
}

static bool run(device *d, const bench_options *options, json_t *rows, fault *f) {
    if (options->scene)
        return measure_given(d, options, rows, f);
    if (options->commands)
        return fail(f, STATUS_INVALID_ARGUMENT, "--commands needs --scene");
    if (options->is_stadium)
        return measure_party(d, stadium_scene(options, f), STADIUM_PLAYERS, options, "stadium",
                             rows, f);
    // `--particles` leaves out the grids, and a folder has room for one clip.
    size_t first = options->particles ? COUNT_OF(moods) : 0;
    size_t end = options->out ? first + 1 : COUNT_OF(moods) + SWARM_CLIP_COUNT;
    for (size_t i = first; i < end; i++) {
        if (i < COUNT_OF(moods) ? !measure_mood(d, &moods[i], options, rows, f)
                                : !measure_swarm(d, i - COUNT_OF(moods), options, rows, f))
            return false;
    }
    return true;
}

static const bench_column columns[] = {
    {"clip", "clip", 0},
    {"individuals", "individuals", 0},
    {"mean_level", "mean level", 1},
    {"pixels_per_frame", "px/frame", 1},
    {"psnr", "PSNR dB", 2},
    {"megabits", "Mbit/s", 2},
    {"x264_megabits", "x264 Mbit/s", 2},
    {"ratio", "ratio", 2},
    {"encode_ms", "encode ms", 2},
    {"device_ms", "device ms", 2},
    {"floor_ms", "floor ms", 3},
    {"decode_ms", "decode ms", 2},
};

const bench_case codec_bench = {
    .name = "codec",
    .summary =
        "dye and density maps at 30 Hz, beside libx264 at the same PSNR if ffmpeg is installed",
    .columns = columns,
    .column_count = COUNT_OF(columns),
    .run = run,
};
