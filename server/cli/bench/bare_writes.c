#include "server/cli/bench/bare_writes.h"

#include <errno.h>
#include <math.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "server/cli/bench/stopwatch.h"
#include "server/cli/bench/venue.h"
#include "server/net/system_time.h"

static const double warming_seconds = 0.5;

// Returns the socket, or -1.
static int listen_on_loopback(int *port) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int door = socket(AF_INET, SOCK_STREAM, 0);
    if (door < 0)
        return -1;
    setsockopt(door, SOL_SOCKET, SO_RCVTIMEO, &(struct timeval){.tv_sec = 10},
               sizeof(struct timeval));
    if (bind(door, (struct sockaddr *)&address, sizeof address) != 0 ||
        listen(door, SOMAXCONN) != 0 ||
        getsockname(door, (struct sockaddr *)&address, &(socklen_t){sizeof address}) != 0) {
        close(door);
        return -1;
    }
    *port = ntohs(address.sin_port);
    return door;
}

// Returns the processor seconds for each message's worth that the sockets took.
static double write_for(double seconds, const int *sockets, const bare_plan *plan) {
    char *message = allocate(plan->message_bytes, 1);
    double start = system_time_monotonic();
    double start_ms = thread_time_ms();
    double bytes = 0;
    for (int round = 1; round <= ceil(seconds * VENUE_FRAME_RATE); round++) {
        for (int i = 0; i < plan->sockets; i++)
            bytes += fmax((double)write(sockets[i], message, plan->message_bytes), 0);
        double left = start + (double)round / VENUE_FRAME_RATE - system_time_monotonic();
        usleep((useconds_t)(1e6 * fmax(left, 0)));
    }
    free(message);
    return (thread_time_ms() - start_ms) / 1e3 * (double)plan->message_bytes / bytes;
}

static bool accept_and_write(int door, const bare_plan *plan, double *seconds_each, fault *f) {
    int *sockets = allocate((size_t)plan->sockets, sizeof *sockets);
    int count = 0;
    while (count < plan->sockets &&
           (sockets[count] = accept4(door, NULL, NULL, SOCK_NONBLOCK)) >= 0)
        setsockopt(sockets[count++], IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    bool is_full = count == plan->sockets ||
                   fail(f, STATUS_UNAVAILABLE, "cannot accept a reader: %s", strerror(errno));
    if (is_full) {
        write_for(warming_seconds, sockets, plan);
        *seconds_each = write_for(plan->seconds, sockets, plan);
    }
    for (int i = 0; i < count; i++)
        close(sockets[i]);
    free(sockets);
    return is_full;
}

bool bare_writes_measure(bare_plan plan, double *seconds_each, fault *f) {
    int port = 0;
    int door = listen_on_loopback(&port);
    if (door < 0)
        return fail(f, STATUS_UNAVAILABLE, "cannot listen on loopback: %s", strerror(errno));
    crowd readers;
    bool is_done =
        crowd_start(&readers, (crowd_plan){port, .process_count = plan.process_count}, f);
    readers.board->wanted[GUEST_BARE] = plan.sockets;
    is_done = is_done && accept_and_write(door, &plan, seconds_each, f);
    crowd_stop(&readers);
    close(door);
    return is_done;
}
