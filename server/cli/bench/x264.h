// The codec's baseline: libx264 at `veryfast` and `zerolatency`, in 4:4:4, through ffmpeg.
#pragma once

#include "server/cli/bench/clip.h"

// The Mbit/s at which it has the clip's PSNR on the frames in `truth`, by the better of its two
// rate controls. It is NaN if ffmpeg is not installed, or cannot do that.
double x264_megabits(FILE *truth, const clip_result *clip);
