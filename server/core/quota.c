#include "server/core/quota.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "server/core/digest.h"
#include "server/core/hub_private.h"
#include "server/core/ops.h"

enum {
    ACCOUNT_COUNT = 1 << 16,
    PLACES_PER_ACCOUNT = 16,
    POINTS_PER_COMMAND = 32,
    ANNOUNCED_BYTES_PER_COMMAND = 128,
    RELAYED_BYTES_PER_COMMAND = 1024,
    DAB_REACH_IN_RADII = 4,
    // A stroke that lasts cannot be held back later, and a busy world has no time for wide ones.
    LASTING_WEIGHT = 8,
    BUSY_WEIGHT = 8,
};

static const double brief_seconds = 0.25;
static const double busy_share = 0.6; // Of the time between ticks.
static const double loop_share = 0.1;
static const double loop_burst_seconds = 0.5;

// Each limit is the time by which all that was spent will have been earned. Once all have passed,
// an account is as good as new, and anyone may have its place.
typedef struct account {
    uint64_t holder;
    double commands_earned_at;
    double time_earned_at;
    double keys_earned_at;
} account;

// A caller's player, and then its address if that has a limit too.
typedef struct holders {
    uint64_t ids[2];
    size_t count;
} holders;

static const double multiples[] = {1, QUOTA_PLAYERS_PER_ADDRESS};

void quotas_init(quotas *all, double commands_per_second) {
    *all = (quotas){
        .commands_per_second =
            commands_per_second > 0 ? commands_per_second : QUOTA_COMMANDS_PER_SECOND,
    };
}

void quotas_clear(quotas *all) {
    free(all->accounts);
}

// Plain requests without a name are all one guest, so a guest's address is part of its identity.
static holders holders_of(const caller *who) {
    if (!who || who->role == ROLE_ADMIN)
        return (holders){0};
    uint64_t address = digest_text(who->is_guest, who->is_guest ? who->address : "");
    return (holders){
        .ids = {digest_text(address, who->player), address},
        .count = who->is_guest && who->address[0] ? 2 : 1,
    };
}

static bool is_settled(const account *a, double now) {
    return a->commands_earned_at < now && a->time_earned_at < now && a->keys_earned_at < now;
}

// If every place that it could have is in use, it shares the first.
static account *find_account(quotas *all, uint64_t holder, double now) {
    if (!all->accounts)
        all->accounts = allocate(ACCOUNT_COUNT + PLACES_PER_ACCOUNT, sizeof(account));
    account *first = &all->accounts[holder % ACCOUNT_COUNT];
    account *vacant = NULL;
    for (account *a = first; a < first + PLACES_PER_ACCOUNT; a++) {
        if (a->holder == holder)
            return a;
        if (!vacant && (!a->holder || is_settled(a, now)))
            vacant = a;
    }
    if (!vacant)
        return first;
    *vacant = (account){holder, now, now, now};
    return vacant;
}

// The longest that any of the caller's accounts needs to be as good as new.
static double seconds_owed(hub *h, const caller *who) {
    holders own = holders_of(who);
    double now = hub_now(h);
    double owed = 0;
    for (size_t i = 0; i < own.count; i++)
        owed = fmax(owed, find_account(&h->quotas, own.ids[i], now)->commands_earned_at - now);
    return owed;
}

bool quota_check(hub *h, const caller *who, fault *f) {
    double wait = seconds_owed(h, who) - QUOTA_BURST_SECONDS;
    double rate = h->quotas.commands_per_second;
    return wait < 0 || fail(f, STATUS_RESOURCE_EXHAUSTED,
                            "a player may send %g commands a second, and the guests of one address "
                            "%g; try again in %.0f ms",
                            rate, rate * QUOTA_PLAYERS_PER_ADDRESS, floor(1000 * wait) + 1);
}

void quota_spend(hub *h, const caller *who, double commands) {
    holders own = holders_of(who);
    double now = hub_now(h);
    for (size_t i = 0; i < own.count; i++) {
        account *a = find_account(&h->quotas, own.ids[i], now);
        a->commands_earned_at = fmax(a->commands_earned_at, now) +
                                commands / (multiples[i] * h->quotas.commands_per_second);
    }
}

bool quota_take_passage(hub *h, const caller *who, size_t commands, size_t bytes, fault *f) {
    if (!quota_check(h, who, f))
        return false;
    quota_spend(h, who, fmax((double)commands, (double)bytes / RELAYED_BYTES_PER_COMMAND));
    return true;
}

double quota_spend_time(hub *h, const caller *who, double seconds) {
    holders own = holders_of(who);
    double now = hub_now(h);
    double wait = 0;
    for (size_t i = 0; i < own.count; i++) {
        account *a = find_account(&h->quotas, own.ids[i], now);
        a->time_earned_at = fmax(a->time_earned_at, now) + seconds / (multiples[i] * loop_share);
        wait = fmax(wait, a->time_earned_at - now - loop_burst_seconds / loop_share);
    }
    return wait;
}

bool quota_check_time(hub *h, const caller *who, fault *f) {
    return quota_spend_time(h, who, 0) <= 0 ||
           fail(f, STATUS_RESOURCE_EXHAUSTED,
                "your requests take more than a tenth of the server's time; send fewer");
}

// Strokes

static bool is_stroke(const command *c) {
    return c->op == OP_FORCE || c->op == OP_DYE || c->op == OP_POUR;
}

// The share of the world that the box around it takes, which is what it costs to apply.
static double cover_of(const command *c, const scene *s) {
    double reach = c->stroke.radius * (c->op == OP_POUR ? 1 : DAB_REACH_IN_RADII);
    double cover = c->stroke.seconds > brief_seconds ? LASTING_WEIGHT : 1;
    for (int axis = 0; axis < s->dimensions; axis++) {
        double length = fabs(c->stroke.to[axis] - c->stroke.at[axis]) + 2 * reach;
        cover *= fmin(length / s->size[axis], 1);
    }
    return cover;
}

static stroke_load load_of(const state *s, uint64_t holder, size_t index) {
    stroke_load load = {0};
    uint64_t next = state_next_tick(s);
    for (const stroke_lease *l = s->leases; l < s->leases + s->lease_count; l++) {
        if (l->holders[index] == holder && l->last_tick >= next) {
            load.count++;
            load.cover += l->cover;
        }
    }
    return load;
}

static bool stage_stroke(transaction *t, const command *c, fault *f) {
    holders own = holders_of(t->from->caller);
    for (size_t i = 0; i < own.count; i++) {
        stroke_load *load = &t->loads[i];
        if (load->count == 0)
            *load = load_of(&t->world->state, own.ids[i], i);
        load->count++;
        load->cover += cover_of(c, transaction_edition(t)->scene);
        double most_count = multiples[i] * QUOTA_STROKES;
        double most_cover = multiples[i] * QUOTA_COVER;
        if ((double)load->count > most_count || load->cover > most_cover)
            return fail(
                f, STATUS_RESOURCE_EXHAUSTED,
                "%s may have at most %g strokes in a tick, covering the world at most %g "
                "times; one that is spread over more than %g s counts %d times until it ends",
                i == 0 ? "a player" : "the guests of one address", most_count, most_cover,
                brief_seconds, LASTING_WEIGHT);
    }
    return true;
}

// A replay must come to the same answer, so this depends on the state alone.
static bool stage_trigger_stroke(const transaction *t, fault *f) {
    return SIM_MAX_STROKES - t->stroke_room < QUOTA_STROKES ||
           fail(f, STATUS_RESOURCE_EXHAUSTED,
                "a player's trigger adds no stroke to a tick that has %d", QUOTA_STROKES);
}

// The other half of a world's backlog is kept for those who have asked for little.
static bool stage_read(const transaction *t, fault *f) {
    if (t->job_count > QUOTA_READS)
        return fail(f, STATUS_TOO_LARGE,
                    "an array holds at most %d of `sample`, unless it is an admin's; one takes "
                    "many points",
                    QUOTA_READS);
    return world_backlog_room(t->world) > WORLD_MAX_BACKLOG / 2 ||
           seconds_owed(t->world->hub, t->from->caller) < QUOTA_BURST_SECONDS / 20.0 ||
           fail(f, STATUS_RESOURCE_EXHAUSTED,
                "too many reads wait for the world's device; wait for their replies");
}

// Keys

static bool stage_key(const transaction *t, fault *f) {
    hub *h = t->world->hub;
    holders own = holders_of(t->from->caller);
    double now = hub_now(h);
    for (size_t i = 0; i < own.count; i++) {
        double owed = fmax(find_account(&h->quotas, own.ids[i], now)->keys_earned_at - now, 0);
        double used = round(owed * multiples[i] * QUOTA_KEYS_PER_SECOND);
        if (used + (double)json_object_size(t->keys) > multiples[i] * QUOTA_KEYS_AT_ONCE)
            return fail(f, STATUS_RESOURCE_EXHAUSTED,
                        "a player may use %d new keys a second and %d at once, and the guests of "
                        "one address %d times as many",
                        QUOTA_KEYS_PER_SECOND, QUOTA_KEYS_AT_ONCE, QUOTA_PLAYERS_PER_ADDRESS);
    }
    return true;
}

static void spend_key(hub *h, const caller *who) {
    holders own = holders_of(who);
    double now = hub_now(h);
    for (size_t i = 0; i < own.count; i++) {
        account *a = find_account(&h->quotas, own.ids[i], now);
        a->keys_earned_at =
            fmax(a->keys_earned_at, now) + 1 / (multiples[i] * QUOTA_KEYS_PER_SECOND);
    }
}

// The gate

static bool is_limited(const sender *from) {
    return from->caller && from->caller->role < ROLE_ADMIN;
}

bool quota_stage(transaction *t, const action *a, fault *f) {
    const command *c = &a->command;
    if (!is_limited(t->from))
        return true;
    if (t->from->trigger)
        return !is_stroke(c) || stage_trigger_stroke(t, f);
    if (!t->from->is_live)
        return true;
    if (a->key_record && !stage_key(t, f))
        return false;
    if (is_stroke(c))
        return stage_stroke(t, c, f);
    return c->op != OP_SAMPLE || stage_read(t, f);
}

static double cost_of(const action *a) {
    const command *c = &a->command;
    if (c->op == OP_ACK)
        return 0;
    if (c->op == OP_SAMPLE)
        return 2 + (double)json_array_size(c->sample.at) / POINTS_PER_COMMAND;
    // Every peer is sent a change, and one that cannot keep up with them is closed.
    size_t announced_bytes = a->changes ? json_dumpb(a->changes, NULL, 0, JSON_COMPACT) : 0;
    return 1 + (double)announced_bytes / ANNOUNCED_BYTES_PER_COMMAND;
}

void quota_commit(const transaction *t, const action *a) {
    if (!t->from->is_live || !is_limited(t->from))
        return;
    world *w = t->world;
    if (a->key_record)
        spend_key(w->hub, t->from->caller);
    double cover = 0;
    if (is_stroke(&a->command)) {
        holders own = holders_of(t->from->caller);
        stroke_lease *added = &w->state.leases[w->state.lease_count - 1];
        memcpy(added->holders, own.ids, sizeof own.ids);
        added->cover = cover = cover_of(&a->command, world_scene(w));
    }
    bool is_busy = w->found.step_ms / 1000 * world_scene(w)->tick_rate > busy_share;
    quota_spend(w->hub, t->from->caller, cost_of(a) + cover * (is_busy ? BUSY_WEIGHT : 1));
}
