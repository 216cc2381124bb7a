#include "server/cli/bench/x264.h"

#include <math.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MAX_TRIES = 8,
    MAX_QUANTISER = 51,
};

static const double decibels_for_each_quantiser = 0.55;

typedef struct point {
    double psnr;
    double megabits;
} point;

// Returns what it wrote, or NULL.
static FILE *run_ffmpeg(const char *const *arguments, FILE *input) {
    FILE *output = tmpfile();
    if (!output)
        return NULL;
    rewind(input);
    lseek(fileno(input), 0, SEEK_SET);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(input), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO);
    pid_t child;
    int ending = 1;
    if (posix_spawnp(&child, "ffmpeg", &actions, NULL, (char *const *)arguments, environ) == 0)
        waitpid(child, &ending, 0);
    posix_spawn_file_actions_destroy(&actions);
    if (ending == 0)
        return output;
    fclose(output);
    return NULL;
}

static double psnr_between(FILE *a, FILE *b) {
    uint8_t blocks[2][1 << 14];
    double squared_error = 0;
    size_t count = 0;
    rewind(a);
    rewind(b);
    for (size_t got; (got = fread(blocks[0], 1, sizeof blocks[0], a)) > 0; count += got) {
        if (fread(blocks[1], 1, got, b) != got)
            return NAN;
        int sum = 0;
        for (size_t i = 0; i < got; i++)
            sum += (blocks[0][i] - blocks[1][i]) * (blocks[0][i] - blocks[1][i]);
        squared_error += sum;
    }
    return psnr_of(squared_error, (double)count);
}

// With full range and no periodic keyframes, which suit it best.
static point try_quantiser(FILE *truth, const clip_result *clip, const char *control,
                           int quantiser) {
    char size[32];
    char value[16];
    snprintf(size, sizeof size, "%dx%d", clip->width, clip->height);
    snprintf(value, sizeof value, "%d", quantiser);
    // clang-format off
    const char *const encoding[] = {
        "ffmpeg", "-v", "error", "-f", "rawvideo", "-pix_fmt", "rgb24", "-s", size, "-r", "30",
        "-i", "-", "-vf", "scale=out_range=full:flags=accurate_rnd", "-pix_fmt", "yuvj444p",
        "-c:v", "libx264", "-preset", "veryfast", "-tune", "zerolatency,psnr", "-threads", "1",
        "-g", "100000", control, value, "-f", "h264", "-", NULL};
    const char *const decoding[] = {
        "ffmpeg", "-v", "error", "-f", "h264", "-r", "30", "-i", "-", "-sws_flags",
        "accurate_rnd+full_chroma_int", "-pix_fmt", "rgb24", "-f", "rawvideo", "-", NULL};
    // clang-format on
    point found = {NAN, NAN};
    FILE *coded = run_ffmpeg(encoding, truth);
    FILE *decoded = coded ? run_ffmpeg(decoding, coded) : NULL;
    if (decoded) {
        double bytes = (double)lseek(fileno(coded), 0, SEEK_END);
        found =
            (point){psnr_between(truth, decoded), 8e-6 * bytes * CLIP_FRAME_RATE / clip->frames};
        fclose(decoded);
    }
    if (coded)
        fclose(coded);
    return found;
}

// It interpolates between the first results on either side of the PSNR.
static double search(FILE *truth, const clip_result *clip, const char *control) {
    point sides[2] = {{NAN, NAN}, {NAN, NAN}};
    int quantiser = 22;
    for (int i = 0; i < MAX_TRIES && quantiser > 0 && quantiser <= MAX_QUANTISER; i++) {
        point found = try_quantiser(truth, clip, control, quantiser);
        double surplus = found.psnr - clip->psnr;
        if (isnan(surplus))
            break;
        sides[surplus > 0] = found;
        double share = (clip->psnr - sides[0].psnr) / (sides[1].psnr - sides[0].psnr);
        if (!isnan(share))
            return sides[0].megabits * pow(sides[1].megabits / sides[0].megabits, share);
        quantiser +=
            (int)copysign(fmin(ceil(fabs(surplus) / decibels_for_each_quantiser), 6), surplus);
    }
    return NAN;
}

double x264_megabits(FILE *truth, const clip_result *clip) {
    return fmin(search(truth, clip, "-qp"), search(truth, clip, "-crf"));
}
