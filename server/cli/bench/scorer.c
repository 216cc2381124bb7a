#include "server/cli/bench/scorer.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "protocol/wire.h"
#include "server/net/system_time.h"

// No simple ratio to the tick, so that turns fall at every phase of it.
static const double turn_seconds = 0.0371;

static void add_delay(delays *d, double seconds) {
    d->seconds = reallocate(d->seconds, d->count + 1, sizeof *d->seconds);
    d->seconds[d->count++] = seconds;
}

static int compare_numbers(const void *a, const void *b) {
    double difference = *(const double *)a - *(const double *)b;
    return (difference > 0) - (difference < 0);
}

double delays_quantile_ms(delays *d, double share) {
    if (d->count == 0)
        return NAN;
    qsort(d->seconds, d->count, sizeof *d->seconds, compare_numbers);
    return 1e3 * d->seconds[(size_t)ceil(share * (double)d->count) - 1];
}

// Only the seconds within the minute are read.
static double age_of(const char *utc) {
    time_source clocks = system_time_source();
    return remainder(clocks.utc(clocks.context) - strtod(strrchr(utc, ':') + 1, NULL), 60);
}

static void read_letter(void *context, const letter *received) {
    scorer *s = context;
    if (received->opcode == OPCODE_PING)
        client_send(&s->client, OPCODE_PONG, received->start, received->size);
    if (received->opcode != OPCODE_BINARY || received->size > LETTER_KEPT_BYTES)
        return;
    json_t *message = wire_read(WIRE_MSGPACK, received->start, received->size, &(fault){0});
    if (json_object_get(message, "edge")) {
        if (s->is_timing) {
            add_delay(&s->from_command, system_time_monotonic() - s->turned_time);
            add_delay(&s->from_tick, age_of(json_string_value(json_object_get(message, "utc"))));
        }
        s->turned_time = NAN;
    }
    json_decref(message);
}

// Takes the request.
static void send_request(scorer *s, json_t *request) {
    byte_buffer bytes = {0};
    wire_write(WIRE_MSGPACK, request, &bytes);
    if (json_array_size(request) > 0)
        client_send(&s->client, OPCODE_BINARY, bytes.data, bytes.length);
    byte_buffer_clear(&bytes);
    json_decref(request);
}

static void turn_dial(scorer *s) {
    s->is_high = !s->is_high;
    s->turned_time = system_time_monotonic();
    send_request(s, json_pack("[{ss ss s{si}}]", "op", "set", "name", "dial", "values", "input",
                              s->is_high));
}

static void *play(void *context) {
    scorer *s = context;
    player stirrer = player_create(s->scene, 1);
    double next_stir = 0;
    double next_turn = 0;
    while (!s->should_stop) {
        double now = system_time_monotonic();
        if (now >= next_stir) {
            send_request(s, player_move(&stirrer, s->scene));
            next_stir = now + 1 / s->scene->tick_rate;
        }
        if (now >= next_turn) {
            if (isnan(s->turned_time))
                turn_dial(s);
            next_turn = now + turn_seconds;
        }
        struct pollfd readable = {s->client.socket, POLLIN, 0};
        poll(&readable, 1, (int)ceil(1e3 * (fmin(next_stir, next_turn) - now)));
        if (!client_receive(&s->client, SIZE_MAX, read_letter, s))
            break;
    }
    return NULL;
}

static void *greet_and_play(void *context) {
    scorer *s = context;
    while (!s->should_stop && s->client.line_ends < 2) {
        poll(&(struct pollfd){s->client.socket, POLLIN, 0}, 1, 100);
        if (!client_receive(&s->client, SIZE_MAX, read_letter, s))
            return NULL;
    }
    return play(s);
}

bool scorer_start(scorer *s, int port, const scene *description, fault *f) {
    *s = (scorer){.scene = description, .turned_time = NAN};
    if (!client_connect(&s->client, port, "/v1/worlds/w/ws", 0)) {
        fail(f, STATUS_UNAVAILABLE, "cannot reach the server: %s", strerror(errno));
        close(s->client.socket);
        return false;
    }
    CHECK(pthread_create(&s->thread, NULL, greet_and_play, s) == 0);
    return true;
}

void scorer_stop(scorer *s) {
    s->should_stop = true;
    pthread_join(s->thread, NULL);
    close(s->client.socket);
}
