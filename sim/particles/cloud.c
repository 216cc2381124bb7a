#include "sim/particles/cloud.h"

// There is a row beyond the world on either side.
static double rows_for(double length) {
    return floor(length / REACH) + 3;
}

static double columns_for(double length) {
    return floor((length + 2 * REACH) * COLUMNS_PER_UNIT) + 1;
}

double cell_count_for(const double size[3], int dimensions) {
    return columns_for(size[0]) * rows_for(size[1]) * (dimensions == 3 ? rows_for(size[2]) : 1);
}

cell_grid cell_grid_for(const double size[3], int dimensions) {
    return (cell_grid){
        .columns = (int)columns_for(size[0]),
        .rows = (int)rows_for(size[1]),
        .layers = dimensions == 3 ? (int)rows_for(size[2]) : 1,
        .count = (int)cell_count_for(size, dimensions),
    };
}

static size_t tiles_for(size_t count) {
    return count / SCAN_TILE + 1;
}

scanner scanner_create(size_t count, arena *memory) {
    return (scanner){store_create(memory, count + 1, sizeof(int)),
                     store_create(memory, tiles_for(count), sizeof(int))};
}

void scanner_destroy(scanner *s) {
    store_destroy(&s->counts);
    store_destroy(&s->totals);
}

void scanner_reserve(scanner *s, size_t count, batch *b) {
    store_reserve(&s->counts, count + 1, b);
    store_reserve(&s->totals, tiles_for(count), b);
}

// No tile needs the last one's total.
void scanner_run(scanner *s, int count, buffer *sums, batch *b) {
    int length = count + 1;
    int tiles = (int)tiles_for((size_t)count);
    RUN(b, sort_total, 1, tiles - 1, &length, .counts = s->counts.buffer,
        .totals = s->totals.buffer);
    RUN(b, sort_scan, 1, tiles, &length, .totals = s->totals.buffer, .counts = s->counts.buffer,
        .starts = sums);
}

cloud cloud_create(cell_grid grid, size_t count, arena *memory) {
    cloud c = {
        .grid = grid,
        .scale = 1,
        .census = arena_buffer(memory, CENSUS_SIZE, sizeof(int)),
        .starts = arena_buffer(memory, (size_t)grid.count + 1, sizeof(int)),
        .arrivals = store_create(memory, count, sizeof(int)),
        .order = store_create(memory, count, sizeof(int)),
    };
    for (int i = 0; i < 2; i++) {
        c.positions[i] = store_create(memory, count, sizeof(vec4));
        c.velocities[i] = store_create(memory, count, sizeof(vec4));
        c.ids[i] = store_create(memory, count, sizeof(float));
    }
    return c;
}

void cloud_allow_crowds(cloud *c, size_t count, arena *memory) {
    c->hand_starts = arena_buffer(memory, count / HAND_SIZE + 1, sizeof(int));
}

enum {
    STORE_COUNT = 8
};

static store *store_at(cloud *c, int index) {
    store *all[STORE_COUNT] = {&c->positions[0],  &c->positions[1], &c->velocities[0],
                               &c->velocities[1], &c->ids[0],       &c->ids[1],
                               &c->arrivals,      &c->order};
    return all[index];
}

void cloud_destroy(cloud *c) {
    for (int i = 0; i < STORE_COUNT; i++)
        store_destroy(store_at(c, i));
}

void cloud_reserve(cloud *c, size_t count, batch *b) {
    for (int i = 0; i < STORE_COUNT; i++)
        store_reserve(store_at(c, i), count, b);
}

void stores_swap(store *pair) {
    store first = pair[0];
    pair[0] = pair[1];
    pair[1] = first;
}

void cloud_sort(cloud *c, int bound, scanner *cells, batch *b) {
    buffer *positions = c->positions[0].buffer;
    buffer *hand_starts = c->hand_starts ? c->hand_starts : c->starts;
    sorting params = {c->grid, c->scale, .deals_crowds = c->hand_starts != NULL};
    RUN_OVER(b, sort_count, bound, &params, .census = c->census, .positions = positions,
             .counts = cells->counts.buffer, .arrivals = c->arrivals.buffer);
    scanner_run(cells, c->grid.count, c->starts, b);
    if (params.deals_crowds) {
        RUN_OVER(b, sort_split, bound, &params, .census = c->census, .positions = positions,
                 .starts = c->starts, .counts = cells->counts.buffer,
                 .arrivals = c->arrivals.buffer);
        scanner_run(cells, bound / HAND_SIZE, hand_starts, b);
    }
    RUN_OVER(b, sort_scatter, bound, &params, .census = c->census, .positions = positions,
             .starts = c->starts, .hand_starts = hand_starts, .arrivals = c->arrivals.buffer,
             .order = c->order.buffer);
    RUN_OVER(b, sort_reorder, bound, &params, .starts = c->starts, .order = c->order.buffer,
             .positions = positions, .velocities = c->velocities[0].buffer, .ids = c->ids[0].buffer,
             .new_positions = c->positions[1].buffer, .new_velocities = c->velocities[1].buffer,
             .new_ids = c->ids[1].buffer, .census = c->census, .hand_starts = hand_starts);
    stores_swap(c->positions);
    stores_swap(c->velocities);
    stores_swap(c->ids);
}
