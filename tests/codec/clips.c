#include "tests/codec/clips.h"

#include <stdlib.h>

#include "protocol/fault.h"

uint32_t next_random(uint64_t *seed) {
    *seed = *seed * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(*seed >> 33);
}

static void move_slot(swarm *s, size_t id) {
    uint32_t fate = next_random(&s->seed) % 32;
    bool is_born = fate == 0 || (!s->is_alive[id] && (s->tick == 0 || fate < 8));
    s->is_alive[id] = id < s->slots && (is_born || (s->is_alive[id] && fate != 1));
    for (int axis = 0; axis < s->dimensions; axis++) {
        int32_t chance = (int32_t)(next_random(&s->seed) % 2048);
        s->pace[id][axis] = is_born ? 20 : s->pace[id][axis] + chance % 7 - 3 - 4 * (axis == 1);
        s->place[id][axis] = is_born ? s->start + chance : s->place[id][axis] + s->pace[id][axis];
    }
}

void swarm_step(swarm *s) {
    s->count = 0;
    for (size_t id = 0; id < SWARM_CAPACITY; id++) {
        move_slot(s, id);
        if (!s->is_alive[id])
            continue;
        s->ids[s->count] = (float)id;
        for (int axis = 0; axis < s->dimensions; axis++)
            s->positions[s->count * s->dimensions + axis] = (float)s->place[id][axis] / 1024;
        for (size_t channel = 0; channel < 3; channel++)
            s->dye[3 * s->count + channel] = (float)((id * (channel + 1) + s->tick) % 97) / 32;
        s->count++;
    }
    s->tick += 2;
}

void recorder_take(recorder *r, swarm *s) {
    swarm_step(s);
    tracked_particles given = {s->tick,  s->dimensions, SWARM_SPACING,
                               s->count, s->positions,  {.ids = s->ids}};
    assert_true(tracker_advance(&r->tracker, &given, &r->predicted[POSITIONS]));
    assert_true(cloud_write_join(&r->tracker.cloud, &r->joins[POSITIONS]));
    const column_values values[PARTS] = {
        [IDS] = {s->ids, 1, 1, CLOCK_NONE}, [DYE] = {s->dye, 3, DYE_STEP, CLOCK_NONE}};
    for (int part = IDS; part < PARTS; part++) {
        column *c = &r->columns[part];
        assert_true(column_advance(c, &r->tracker.cloud, &values[part], &r->predicted[part]));
        assert_true(column_write_join(c, &r->tracker.cloud, &r->joins[part]));
    }
}

void recorder_clear(recorder *r) {
    tracker_clear(&r->tracker);
    for (int part = 0; part < PARTS; part++) {
        column_clear(&r->columns[part]);
        slab_clear(&r->predicted[part].bytes);
        slab_clear(&r->joins[part].bytes);
    }
}

static void fill_slope(uint32_t *filled, const shell_lattice *l, uint64_t *seed) {
    size_t across = shell_row_words(l);
    for (size_t word = 0; word < shell_words(l); word++) {
        int y = (int)(word / across) / l->cells[2];
        filled[word] = 0;
        for (int x = 32 * (int)(word % across), bit = 0; bit < 32 && x < l->cells[0]; x++, bit++) {
            uint32_t chance = next_random(seed) % 64;
            if (y < l->cells[1] * x / l->cells[0] + (chance < 16) || chance == 63)
                filled[word] |= 1u << bit;
        }
    }
}

shell_clip shell_clip_make(shell_lattice l, uint64_t seed) {
    shell_clip c = {0};
    fill_slope(shell_begin(&c.shell, &l), &l, &seed);
    assert_true(shell_find_points(&c.shell, CODEC_MAX_POINTS));
    shell_point *points = c.shell.points.items;
    c.dye = allocate(3 * c.shell.count + 1, sizeof *c.dye);
    for (size_t i = 0; i < c.shell.count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            points[i].offset[axis] = (int8_t)((int)(next_random(&seed) % 15) - 7);
            c.dye[3 * i + axis] = (float)(points[i].cell % 32 * axis + next_random(&seed) % 3) / 64;
        }
    }
    column dye = {0};
    assert_true(shell_write(&c.shell, 7, &c.frames[POSITIONS]));
    assert_true(column_write_on_shell(&dye, &c.shell, &(column_values){c.dye, 3, .step = DYE_STEP},
                                      &c.frames[DYE]));
    column_clear(&dye);
    return c;
}

void shell_clip_clear(shell_clip *c) {
    shell_clear(&c->shell);
    free(c->dye);
    for (int part = 0; part < PARTS; part++)
        slab_clear(&c->frames[part].bytes);
}

const decoded_frame *read_part(decoder *d, int part, const packet *p) {
    if (part == POSITIONS)
        return decoder_read_positions(d, p->bytes.items, p->size);
    return decoder_read_column(d, (unsigned)part, p->bytes.items, p->size);
}
