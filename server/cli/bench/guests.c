#include "server/cli/bench/guests.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>

#include "protocol/wire.h"
#include "server/cli/bench/client.h"
#include "server/cli/bench/players.h"
#include "server/cli/bench/proxy.h"
#include "server/net/system_time.h"

enum {
    ARRIVALS_PER_ROUND = 16,
    EVENTS_PER_TURN = 64,
    SMALL_BUFFER_BYTES = 16 << 10,
    TIMED_COMMANDS = 1024,
    TIMED_TICKS = 4096,
};

static const double limited_bits_per_second = 1e6;
static const double seconds_between_acks = 0.2;
static const double seconds_between_rounds = 0.01;

typedef struct timed_command {
    double sent_at;
    int64_t tick; // That applies it.
} timed_command;

// A player's commands are numbered. Those from `shown` to `answered` wait for a frame.
typedef struct stirring {
    player player;
    double next_move;
    timed_command commands[TIMED_COMMANDS];
    int64_t sent;
    int64_t answered;
    int64_t shown;
} stirring;

typedef struct guest {
    struct guests *all;
    guest_kind kind;
    client client;
    int64_t tick; // Of its picture, or -1.
    int64_t acknowledged;
    double next_ack;
    stirring *stirring; // A player's.
    proxy down;         // These two are a proxied guest's.
    proxy up;
} guest;

typedef struct guests {
    guests_plan plan;
    int epoll;
    guest **list;
    size_t count;
    guest **lively; // Players and proxied guests, who need attention on every turn.
    size_t lively_count;
    int considered[GUEST_KINDS];
    double now;
    double last_round;
    double tick_times[TIMED_TICKS]; // When the first command of each was sent.
    int64_t newest_tick;
} guests;

// Sending

static void send_letter(void *context, const letter *l) {
    client_send(&((guest *)context)->client, l->opcode, l->start, l->size);
}

static void send_bytes(guest *g, int opcode, const void *bytes, size_t size) {
    if (g->kind != GUEST_PROXIED) {
        client_send(&g->client, opcode, bytes, size);
        return;
    }
    letter l = {.opcode = opcode, .size = size};
    CHECK(size <= sizeof l.start);
    memcpy(l.start, bytes, size);
    proxy_take(&g->up, &l, INFINITY, g->all->now);
}

// Takes the document.
static void send_document(guest *g, json_t *document) {
    byte_buffer out = {0};
    wire_write(WIRE_MSGPACK, document, &out);
    send_bytes(g, OPCODE_BINARY, out.data, out.length);
    byte_buffer_clear(&out);
    json_decref(document);
}

static void acknowledge(guest *g) {
    if (g->all->now < g->next_ack)
        return;
    g->next_ack = g->all->now + seconds_between_acks;
    if (g->tick > g->acknowledged)
        send_document(g, json_pack("{ss sI}", "op", "ack", "tick", (json_int_t)g->tick));
    g->acknowledged = g->tick;
}

// Moves come at uneven times, so that they fall on every phase of a tick.
static void stir(guest *g) {
    stirring *s = g->stirring;
    const scene *world = g->all->plan.crowd.scene;
    bool is_ready = g->all->plan.crowd.is_blind ? client_is_open(&g->client) : g->tick >= 0;
    if (g->all->now < s->next_move || !is_ready)
        return;
    s->next_move = fmax(s->next_move, g->all->now - 0.1) + (0.5 + drand48()) / world->tick_rate;
    json_t *commands = player_move(&s->player, world);
    g->all->plan.board->counts.made_moves += json_array_size(commands) > 0;
    if (json_array_size(commands) == 0 || s->sent - s->shown == TIMED_COMMANDS) {
        json_decref(commands);
        return;
    }
    json_object_set_new(json_array_get(commands, 0), "id", json_integer(s->sent));
    s->commands[s->sent++ % TIMED_COMMANDS].sent_at = system_time_monotonic();
    send_document(g, commands);
}

// Receiving

static void note_reply(guest *g, int64_t tick) {
    timed_command *answered = &g->stirring->commands[g->stirring->answered++ % TIMED_COMMANDS];
    answered->tick = tick;
    g->all->plan.board->counts.moves += tick >= 0;
    if (g->all->plan.crowd.is_blind)
        g->stirring->shown = g->stirring->answered;
    while (g->all->newest_tick < tick)
        g->all->tick_times[++g->all->newest_tick % TIMED_TICKS] = answered->sent_at;
}

static void time_commands(guest *g, int64_t tick) {
    stirring *s = g->stirring;
    double now = system_time_monotonic();
    for (; s->shown < s->answered && s->commands[s->shown % TIMED_COMMANDS].tick <= tick;
         s->shown++) {
        double delay = now - s->commands[s->shown % TIMED_COMMANDS].sent_at;
        g->all->plan.board->counts
            .delays[(int)fmin(delay * DELAY_BINS_PER_SECOND, DELAY_BINS - 1)]++;
    }
}

static void note_frame(guest *g, const letter *frame, int tier) {
    crowd_board *board = g->all->plan.board;
    int64_t tick = letter_number(frame, "tick");
    g->tick = tick;
    if (g->kind == GUEST_PROXIED)
        board->counts.tier_changes += atomic_exchange(&board->proxied_tier, tier) != tier;
    if (g->kind == GUEST_PLAYER)
        time_commands(g, tick);
    if (g->kind == GUEST_PLAYER || g->kind == GUEST_STEADY) {
        board->counts.frames++;
        board->counts.top_frames += tier == 0;
        board->counts.bytes += (long)frame->size;
        board->counts.squared_error_ppb += lround(1e9 * pow(letter_double(frame, "error"), 2));
    }
}

static void read_letter(void *context, const letter *l) {
    guest *g = context;
    if (l->opcode == OPCODE_PING)
        send_bytes(g, OPCODE_PONG, l->start, l->size);
    if (l->opcode != OPCODE_BINARY)
        return;
    int64_t tier = letter_number(l, "tier");
    if (tier >= 0)
        note_frame(g, l, (int)tier);
    else if (g->stirring && letter_number(l, "id") == g->stirring->answered)
        note_reply(g, letter_number(l, "tick"));
}

static void pass_to_proxy(void *context, const letter *l) {
    guest *g = context;
    proxy_take(&g->down, l, g->all->plan.board->is_proxy_open ? INFINITY : limited_bits_per_second,
               g->all->now);
}

static bool receive(guest *g, size_t most_bytes) {
    letter_reader *read = g->kind == GUEST_PROXIED ? pass_to_proxy : read_letter;
    return client_receive(&g->client, most_bytes, g->kind == GUEST_BARE ? NULL : read, g);
}

// Its picture is at its oldest just before the next arrives.
static void tend_proxy(guest *g) {
    guests *all = g->all;
    atomic_long *worst_lag_us = &all->plan.board->counts.worst_lag_us;
    if (g->tick >= 0 && g->tick <= all->newest_tick) {
        long lag_us = lround(1e6 * (all->now - all->tick_times[g->tick % TIMED_TICKS]));
        *worst_lag_us = lag_us > *worst_lag_us ? lag_us : *worst_lag_us;
    }
    proxy_deliver(&g->down, read_letter, g, all->now);
    proxy_deliver(&g->up, send_letter, g, all->now);
}

// The loop

// The index is among those of its kind.
static bool add_guest(guests *all, guest_kind kind, int index) {
    const crowd_plan *plan = &all->plan.crowd;
    guest *g = allocate(1, sizeof *g);
    *g = (guest){all, kind, .tick = -1, .acknowledged = -1,
                 .next_ack = all->now + drand48() * seconds_between_acks};
    all->list = reallocate(all->list, all->count + 1, sizeof(guest *));
    all->list[all->count++] = g;
    proxy_init(&g->down);
    proxy_init(&g->up);
    if (kind == GUEST_PLAYER) {
        g->stirring = allocate(1, sizeof *g->stirring);
        g->stirring->player = player_create(plan->scene, plan->seed * 4 + (uint64_t)index);
    }
    if (kind == GUEST_PLAYER || kind == GUEST_PROXIED) {
        all->lively = reallocate(all->lively, all->lively_count + 1, sizeof(guest *));
        all->lively[all->lively_count++] = g;
    }
    char path[64];
    snprintf(path, sizeof path, "/v1/worlds/%s/ws%s",
             crowd_world_name(kind == GUEST_PLAYER && plan->has_rooms ? index : 0).text,
             plan->is_blind ? "" : "?fields=dye&codec=compact");
    bool is_prompt = kind != GUEST_STALLED && kind != GUEST_SLOW;
    if (!client_connect_from(&g->client, kind == GUEST_PLAYER ? index : 0, plan->port,
                             kind == GUEST_BARE ? NULL : path, is_prompt ? 0 : SMALL_BUFFER_BYTES))
        return false;
    all->plan.board->present++;
    return !is_prompt || epoll_ctl(all->epoll, EPOLL_CTL_ADD, g->client.socket,
                                   &(struct epoll_event){EPOLLIN, {.ptr = g}}) == 0;
}

static bool admit_guests(guests *all) {
    const guests_plan *plan = &all->plan;
    for (guest_kind kind = 0; kind < GUEST_KINDS; kind++) {
        bool is_shared = kind == GUEST_STEADY || kind == GUEST_BARE ||
                         (kind == GUEST_PLAYER && plan->crowd.has_rooms);
        int *considered = &all->considered[kind];
        for (int i = 0; i < ARRIVALS_PER_ROUND && *considered < plan->board->wanted[kind]; i++) {
            int index = (*considered)++;
            int process_index = is_shared ? index % plan->crowd.process_count : 0;
            if (process_index == plan->process_index && !add_guest(all, kind, index))
                return false;
        }
    }
    return true;
}

static void make_round(guests *all) {
    size_t slow_bytes = (size_t)((all->now - all->last_round) * limited_bits_per_second / 8);
    all->last_round = all->now;
    for (size_t i = 0; i < all->count; i++) {
        if (all->list[i]->kind == GUEST_SLOW)
            receive(all->list[i], slow_bytes);
        acknowledge(all->list[i]);
    }
}

static void tend_lively(guests *all) {
    for (size_t i = 0; i < all->lively_count; i++)
        (all->lively[i]->stirring ? stir : tend_proxy)(all->lively[i]);
}

void guests_run(const guests_plan *plan) {
    guests *all = allocate(1, sizeof *all);
    *all = (guests){*plan, epoll_create1(0), .last_round = system_time_monotonic()};
    srand48((long)plan->crowd.seed + plan->process_index);
    for (;;) {
        struct epoll_event events[EVENTS_PER_TURN];
        int count = epoll_wait(all->epoll, events, EVENTS_PER_TURN, 2);
        all->now = system_time_monotonic();
        errno = 0;
        for (int i = 0; i < count; i++)
            if (!receive(events[i].data.ptr, SIZE_MAX))
                return;
        tend_lively(all);
        if (all->now < all->last_round + seconds_between_rounds)
            continue;
        make_round(all);
        if (!admit_guests(all))
            return;
    }
}
