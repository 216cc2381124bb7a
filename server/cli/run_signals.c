#include "server/cli/run_signals.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>

// A handler has no other way to speak, and may run on any thread.
static atomic_int noted_signal;

static void note(int number) {
    noted_signal = number;
}

// A shell starts its background jobs with SIGINT ignored, and so it should stay.
static void catch_unless_ignored(int number, int flags) {
    struct sigaction before;
    if (sigaction(number, NULL, &before) == 0 && before.sa_handler != SIG_IGN)
        sigaction(number, &(struct sigaction){.sa_handler = note, .sa_flags = SA_RESTART | flags},
                  NULL);
}

void run_signals_catch(void) {
    catch_unless_ignored(SIGINT, SA_RESETHAND);
    catch_unless_ignored(SIGTERM, 0);
    signal(SIGXFSZ, SIG_IGN);
}

bool run_signals_ask_to_stop(void) {
    return noted_signal != 0;
}

void run_signals_pass_on(void) {
    int number = noted_signal;
    if (number == 0)
        return;
    fflush(stdout);
    signal(number, SIG_DFL);
    raise(number);
}
