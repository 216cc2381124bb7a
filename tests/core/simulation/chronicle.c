#include "tests/core/simulation/chronicle.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "server/core/playback.h"

#define OBJECTS                                                                                    \
    " size: [1, 1], tick_rate: 30, play: {writable: [dial]}, objects: {"                           \
    " tap: {type: emitter, circle: {center: [0.5, 0.6], radius: 0.15}, dye: [1, 0, 0]},"           \
    " paddle: {type: obstacle, box: {min: [0.6, 0.1], max: [0.9, 0.2]}, motion: {spin: 4}},"       \
    " dial: {type: probe, input: 0},"                                                              \
    " speed: {type: probe, box: {min: [0, 0], max: [1, 1]}, measure: speed},"                      \
    " high: {type: trigger, probe: dial, above: 0.5, then: [{op: valve, name: tap, opening: 1}]}," \
    " low: {type: trigger, probe: dial, below: 0.5, hold: 0.05, then: [{op: valve, name: tap,"     \
    " opening: 0}, {op: remove, name: nothing}]},"                                                 \
    " fast: {type: trigger, probe: speed, above: 0.15}}}"

const char *const chronicle_scenes[2] = {
    "{kind: grid, cells: [16, 16], params: {velocity_decay: 3, dye_decay: 2}," OBJECTS,
    "{kind: liquid, spacing: 0.125, capacity: 12, params: {compression: 0.05}," OBJECTS,
};

static uint64_t count_at(const json_t *tree, const char *path) {
    return (uint64_t)number_at(tree, path);
}

static bool is_at(const json_t *tree, const char *path, const char *text) {
    const char *found = json_string_value(at(tree, path));
    return found && strcmp(found, text) == 0;
}

chronicle *chronicle_create(rig *r) {
    chronicle *c = allocate(1, sizeof *c);
    c->rig = c->witness.rig = r;
    c->commands = rig_keep(r, json_pack("[n]"));
    c->last_sent = rig_keep(r, json_object());
    c->events = rig_keep(r, json_array());
    c->hashes = rig_keep(r, json_array());
    return c;
}

void chronicle_destroy(chronicle *c) {
    chronicle_look_away(c);
    free(c);
}

// Commands. An input carries its id in one of its numbers, since the journal keeps no `id`.

json_t *chronicle_add_command(chronicle *c, const caller *who, json_t *request) {
    int id = (int)json_array_size(c->commands);
    json_object_set_new(request, "id", json_integer(id));
    json_object_set_new(request, "key", json_sprintf("%d", id));
    json_object_set_new(c->last_sent, who->player, json_integer(id));
    json_array_append_new(c->commands, request);
    return request;
}

json_t *chronicle_add_input(chronicle *c, const caller *who, bool is_stroke, double draw) {
    double id = (double)json_array_size(c->commands);
    return chronicle_add_command(
        c, who,
        is_stroke ? json_pack("{s:s, s:[f, f], s:f, s:[f, f], s:f}", "op", "force", "at", draw, 0.3,
                              "radius", 0.1, "velocity", id / CHRONICLE_MAX_ENTRIES, draw - 0.5,
                              "seconds", draw / 4)
                  : json_pack("{s:s, s:s, s:{s:f}}", "op", "set", "name", "dial", "values", "input",
                              draw < 0.5 ? -id : id));
}

static size_t id_of(const journal_record *record) {
    json_t *line = json_loads(record->line, 0, NULL);
    double id = at(line, "values") ? fabs(number_at(line, "values.input"))
                                   : number_at(line, "velocity.0") * CHRONICLE_MAX_ENTRIES;
    json_decref(line);
    return (size_t)id;
}

// Observing

static void begin_era(chronicle *c, uint64_t epoch, era begun) {
    assert_int_equal(epoch, c->epoch + 1);
    for (uint64_t e = begun.life; begun.cause && e < epoch; e++)
        assert_int_not_equal(c->eras[e].cause, begun.cause);
    begun.last_tick = begun.first_tick;
    c->eras[c->epoch = epoch] = begun;
}

static void begin_life(chronicle *c, uint64_t epoch) {
    begin_era(c, epoch, (era){.life = epoch, .scene = c->next_scene});
}

static void note_new_scene(chronicle *c, const world *w, const json_t *change) {
    const char *player = json_string_value(at(change, "by"));
    if (!player) {
        begin_life(c, count_at(change, "epoch"));
        return;
    }
    era begun = {.life = c->eras[c->epoch].life, .cause = count_at(c->last_sent, player)};
    if (is_at(change, "op", "load")) {
        const save *loaded = saves_require(w, "s", &(fault){0});
        begun.parent = loaded->epoch;
        begun.first_tick = loaded->tick;
    } else if (is_at(change, "op", "rewind")) {
        begun.parent = c->epoch;
        begun.first_tick = count_at(json_array_get(c->commands, begun.cause), "tick");
        assert_true(begun.first_tick <= c->eras[c->epoch].last_tick);
    }
    begun.scene = c->eras[begun.parent ? begun.parent : c->epoch].scene;
    begin_era(c, count_at(change, "epoch"), begun);
}

static void note_deed(chronicle *c, const journal_record *record, bool is_copy) {
    deed done = {id_of(record), c->epoch, record->tick, record->number, .is_copy = is_copy};
    bool has_original = false;
    for (const deed *d = c->deeds; d < c->deeds + c->deed_count; d++) {
        if (d->id != done.id)
            continue;
        has_original |= d->epoch == c->eras[c->epoch].parent && d->tick == done.tick;
        if (!is_copy && !d->is_copy && d->epoch >= c->eras[c->epoch].life)
            fail_msg("the command %zu was applied twice", done.id);
    }
    assert_true(has_original || !is_copy);
    assert_true(c->deed_count < CHRONICLE_MAX_ENTRIES);
    c->deeds[c->deed_count++] = done;
}

static void ignore_wake(void *context) {
    (void)context;
}

static void hear_changes(chronicle *c, const world *w) {
    if (c->witness.peer && peer_ending(c->witness.peer))
        client_leave(&c->witness);
    peer_options options = {.format = WIRE_JSON, .wake = ignore_wake};
    if (!c->witness.peer)
        c->witness.peer = peer_attach(c->rig->hub, "w", &options, &(fault){0});
    for (message *m; c->witness.peer && (m = peer_take(c->witness.peer)); message_release(m)) {
        json_t *heard = client_parse(&c->witness, m);
        if (is_at(heard, "type", "change") && at(heard, "scene"))
            note_new_scene(c, w, heard);
        json_decref(heard);
    }
}

void chronicle_observe(chronicle *c) {
    const world *w = hub_find_world(c->rig->hub, "w");
    if (!w)
        return;
    uint64_t epoch_before = c->epoch;
    hear_changes(c, w);
    if (w->epoch != c->epoch) {
        begin_life(c, w->epoch);
        c->last_number = 0;
    }
    assert_int_equal(w->stopped.status, STATUS_OK);
    c->eras[c->epoch].last_tick = w->state.tick;
    for (const journal_record *r = w->journal.records; r < w->journal.records + w->journal.count;
         r++)
        if (r->number > c->last_number)
            note_deed(c, r, c->epoch != epoch_before);
    c->last_number = w->journal.last_number;
}

void chronicle_note_write(void *context, const store_write *w) {
    chronicle *c = context;
    if (strcmp(w->world, "w") != 0)
        return;
    bool is_event = w->action == STORE_APPEND && w->log == LOG_EVENTS;
    if (w->action != STORE_NOTE && !is_event)
        return;
    json_t *written = json_loadb(w->record.bytes, w->record.size, JSON_DECODE_ANY, NULL);
    if (is_event && w->record.number <= json_array_size(c->events)) {
        chronicle_check_event(c, written);
    } else if (is_event) {
        json_array_append(c->events, written);
        assert_int_equal(w->record.number, json_array_size(c->events));
    } else if (strcmp(w->name, WORLD_NOTE) == 0 || strcmp(w->name, DEPARTURE_NOTE) == 0) {
        c->stored_epoch = count_at(written, "epoch");
        c->stored_number =
            at(written, "last_command") ? count_at(written, "last_command") : UINT64_MAX;
    }
    json_decref(written);
}

static bool is_stored(const chronicle *c, const deed *d) {
    return d->epoch < c->stored_epoch ||
           (d->epoch == c->stored_epoch && d->number <= c->stored_number);
}

void chronicle_look_away(chronicle *c) {
    client_leave(&c->witness);
}

void chronicle_recover(chronicle *c) {
    const world *w = hub_find_world(c->rig->hub, "w");
    assert_true((w != NULL) == (c->stored_epoch > 0 && c->stored_number != UINT64_MAX));
    c->epoch = c->stored_epoch;
    while (c->deed_count > 0 && !is_stored(c, &c->deeds[c->deed_count - 1]))
        c->deed_count--;
    if (w) {
        assert_int_equal(w->epoch, c->epoch);
        assert_int_equal(w->journal.last_number, c->stored_number);
        c->last_number = w->journal.last_number;
        c->eras[c->epoch].last_tick = w->state.tick;
    }
    for (size_t i = json_array_size(c->hashes); i-- > 0;) {
        const json_t *seen = json_array_get(c->hashes, i);
        uint64_t epoch = count_at(seen, "epoch");
        if (epoch > c->epoch || count_at(seen, "tick") > c->eras[epoch].last_tick)
            json_array_remove(c->hashes, i);
    }
}

// Checking

void chronicle_check_success(const chronicle *c, const json_t *answer) {
    size_t id = count_at(answer, "id");
    const json_t *sent = json_array_get(c->commands, id);
    bool is_input = is_at(sent, "op", "force") || is_at(sent, "op", "set");
    if (!is_input && !is_at(sent, "op", "reset") && !is_at(sent, "op", "load") &&
        !is_at(sent, "op", "rewind"))
        return;
    for (const deed *d = c->deeds; d < c->deeds + c->deed_count; d++)
        if (d->id == id && d->tick == count_at(answer, "tick") && is_stored(c, d))
            return;
    for (uint64_t epoch = 1; epoch <= c->stored_epoch; epoch++)
        if (c->eras[epoch].cause == id)
            return;
    fail_msg("the command %zu was acknowledged, and is not on the disk", id);
}

void chronicle_check_event(const chronicle *c, const json_t *event) {
    const json_t *stored = json_array_get(c->events, count_at(event, "seq") - 1);
    assert_non_null(stored);
    check_holds(event, stored, __FILE__, __LINE__);
}

// Leaves the playback at the end of that tick of the epoch, or of its ancestors.
static void replay_to(const chronicle *c, playback *p, uint64_t epoch, uint64_t tick) {
    fault f;
    for (uint64_t next = playback_world(p)->state.tick + 1; next <= tick; next++) {
        uint64_t owner = epoch;
        while (next <= c->eras[owner].first_tick)
            owner = c->eras[owner].parent;
        for (const deed *d = c->deeds; d < c->deeds + c->deed_count; d++) {
            if (d->epoch != owner || d->tick != next)
                continue;
            json_t *request = json_copy(json_array_get(c->commands, d->id));
            json_object_del(request, "key");
            assert_true(playback_apply(p, NULL, request, &f));
            json_decref(request);
        }
        assert_true(playback_tick(p, &f));
    }
}

static json_t *result_at(const chronicle *c, playback *p, uint64_t epoch, uint64_t tick) {
    replay_to(c, p, epoch, tick);
    return rig_keep(c->rig, playback_result(p, &(fault){0}));
}

static void compare_hash(const chronicle *c, playback *p, const json_t *seen) {
    const json_t *unbroken = result_at(c, p, count_at(seen, "epoch"), count_at(seen, "tick"));
    if (!json_equal(at(seen, "hash"), at(unbroken, "hash")))
        fail_msg("epoch %g has another hash at tick %g", number_at(seen, "epoch"),
                 number_at(seen, "tick"));
}

// The epoch's last tick may have been followed by the start of one that never finished.
static void compare_events(const chronicle *c, uint64_t epoch, const json_t *unbroken) {
    const era *e = &c->eras[epoch];
    size_t next = 0;
    while (next < json_array_size(unbroken) &&
           count_at(json_array_get(unbroken, next), "tick") <= e->first_tick)
        next++;
    for (size_t i = 0; i < json_array_size(c->events); i++) {
        const json_t *stored = json_array_get(c->events, i);
        if (count_at(stored, "epoch") != epoch)
            continue;
        json_t *expected = json_array_get(unbroken, next++);
        assert_non_null(expected);
        for (const char *const *key = WORDS("epoch", "seq", "utc"); *key; key++)
            json_object_del(expected, *key);
        check_holds(stored, expected, __FILE__, __LINE__);
    }
    if (next < json_array_size(unbroken))
        assert_true(count_at(json_array_get(unbroken, next), "tick") > e->last_tick);
}

void chronicle_check_replays(const chronicle *c) {
    rig *r = c->rig;
    for (uint64_t epoch = 1; epoch <= c->epoch; epoch++) {
        scene *first = rig_scene(r, chronicle_scenes[c->eras[epoch].scene]);
        playback *p = playback_start(r->device, rig_time(r), "w",
                                     checkpoint_create(edition_create(first, &admin)), &(fault){0});
        for (size_t i = 0; i < json_array_size(c->hashes); i++) {
            const json_t *seen = json_array_get(c->hashes, i);
            if (count_at(seen, "epoch") == epoch)
                compare_hash(c, p, seen);
        }
        compare_events(c, epoch,
                       at(result_at(c, p, epoch, c->eras[epoch].last_tick + 1), "events"));
        playback_destroy(p);
    }
}
