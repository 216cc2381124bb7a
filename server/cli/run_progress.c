#include "server/cli/run_progress.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "protocol/text.h"
#include "server/net/system_time.h"

#define ERASE_REST_OF_LINE "\033[K"

static const char full_bar[] = "########################";
static const double redraw_seconds = 0.1;

static double now(void) {
    time_source clock = system_time_source();
    return clock.monotonic(clock.context);
}

run_progress run_progress_start(uint64_t tick_count, double tick_rate) {
    const char *terminal = getenv("TERM");
    return (run_progress){
        .is_shown = isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0),
        .tick_count = tick_count,
        .tick_rate = tick_rate,
        .start_time = now(),
    };
}

static short_text describe_wait(double seconds) {
    long whole = (long)(seconds + 0.5);
    short_text wait;
    snprintf(wait.text, sizeof wait.text, "%ld:%02ld:%02ld", whole / 3600, whole / 60 % 60,
             whole % 60);
    return wait;
}

// A line that wrapped could not be drawn over.
static int room_on_line(void) {
    struct winsize size;
    bool is_known = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
    return (is_known ? size.ws_col : 80) - 1;
}

void run_progress_update(run_progress *bar, uint64_t tick) {
    if (!bar->is_shown || now() < bar->next_draw_time)
        return;
    bar->next_draw_time = now() + redraw_seconds;

    double share = (double)tick / (double)bar->tick_count;
    double seconds_left = (now() - bar->start_time) * (1 - share) / share;
    int width = (int)strlen(full_bar);
    char line[256];
    snprintf(line, sizeof line, "[%-*.*s] %3d%%  %.2f of %.2f s  %s left", width,
             (int)(share * width), full_bar, (int)(100 * share), (double)tick / bar->tick_rate,
             (double)bar->tick_count / bar->tick_rate, describe_wait(seconds_left).text);
    fprintf(stderr, "\r%.*s" ERASE_REST_OF_LINE, room_on_line(), line);
}

void run_progress_erase(run_progress *bar) {
    if (bar->is_shown)
        fputs("\r" ERASE_REST_OF_LINE, stderr);
    bar->is_shown = false;
}
