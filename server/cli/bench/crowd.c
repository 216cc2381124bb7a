#include "server/cli/bench/crowd.h"

#include <errno.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "server/cli/bench/guests.h"

_Noreturn static void become_guests(const guests_plan *plan) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    // The server's handlers would write to descriptors that are now the guests'.
    signal(SIGINT, SIG_IGN);
    signal(SIGTERM, SIG_DFL);
    closefrom(STDERR_FILENO + 1);
    guests_run(plan);
    plan->board->error = errno ? errno : ECONNRESET;
    _exit(1);
}

world_name crowd_world_name(int index) {
    world_name name;
    snprintf(name.text, sizeof name.text, "w%d", index);
    return name;
}

int crowd_most_processes(void) {
    long spare_cores = sysconf(_SC_NPROCESSORS_ONLN) / 2;
    return (int)fmin(fmax((double)spare_cores, 1), MAX_CROWD_PROCESSES);
}

bool crowd_start(crowd *c, crowd_plan plan, fault *f) {
    *c = (crowd){.board = mmap(NULL, sizeof *c->board, PROT_READ | PROT_WRITE,
                               MAP_SHARED | MAP_ANONYMOUS, -1, 0)};
    CHECK(c->board != MAP_FAILED && plan.process_count <= MAX_CROWD_PROCESSES);
    for (int i = 0; i < plan.process_count; i++) {
        pid_t child = fork();
        if (child < 0)
            return fail(f, STATUS_UNAVAILABLE, "cannot start a process: %s", strerror(errno));
        if (child == 0)
            become_guests(&(guests_plan){plan, c->board, i});
        c->processes[c->process_count++] = child;
    }
    return true;
}

void crowd_stop(crowd *c) {
    for (int i = 0; i < c->process_count; i++) {
        kill(c->processes[i], SIGKILL);
        waitpid(c->processes[i], NULL, 0);
    }
    if (c->board)
        munmap(c->board, sizeof *c->board);
    *c = (crowd){0};
}

void crowd_zero_counts(const crowd *c) {
    crowd_counts *counts = &c->board->counts;
    counts->frames = counts->top_frames = counts->bytes = counts->squared_error_ppb = 0;
    counts->made_moves = counts->moves = counts->worst_lag_us = counts->tier_changes = 0;
    for (int i = 0; i < DELAY_BINS; i++)
        counts->delays[i] = 0;
}

double crowd_delay(const crowd *c, double share) {
    const atomic_long *delays = c->board->counts.delays;
    long total = 0;
    for (int i = 0; i < DELAY_BINS; i++)
        total += delays[i];
    long within = 0;
    for (int i = 0; total > 0 && i < DELAY_BINS; i++) {
        within += delays[i];
        if ((double)within >= share * (double)total)
            return (i + 1.0) / DELAY_BINS_PER_SECOND;
    }
    return NAN;
}
