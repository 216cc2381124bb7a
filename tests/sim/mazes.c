#include "tests/sim/mazes.h"

#include <stdio.h>

typedef struct plan {
    int rooms;
    bool *is_seen;
    bool *has_door[2]; // In each room's left wall, and in its bottom one.
    uint64_t seed;
} plan;

static void dig(plan *p, int x, int y) {
    p->is_seen[y * p->rooms + x] = true;
    int first = (int)random_between(&p->seed, 0, 4);
    for (int i = first; i < first + 4; i++) {
        int axis = i % 2;
        int way = i / 2 % 2 ? 1 : -1;
        int next_x = x + way * (1 - axis);
        int next_y = y + way * axis;
        int next = next_y * p->rooms + next_x;
        if (next_x < 0 || next_y < 0 || next_x >= p->rooms || next_y >= p->rooms ||
            p->is_seen[next])
            continue;
        p->has_door[axis][way > 0 ? next : y * p->rooms + x] = true;
        dig(p, next_x, next_y);
    }
}

// The wall before a room along an axis. Those past the last room close the far sides.
static void print_wall(FILE *text, const plan *p, int pitch, int axis, int x, int y) {
    bool is_inside = x < p->rooms && y < p->rooms;
    bool is_exit = axis == 0 && x == p->rooms && y == p->rooms - 1;
    if (is_exit || (is_inside && p->has_door[axis][y * p->rooms + x]))
        return;
    fprintf(text, "  w%d_%d_%d: {type: obstacle, box: {min: [%d, %d], max: [%d, %d]}}\n", axis, x,
            y, x * pitch, y * pitch, (x + axis) * pitch + 1, (y + 1 - axis) * pitch + 1);
}

world maze_make(device *d, int rooms, int corridor) {
    size_t count = (size_t)rooms * (size_t)rooms;
    plan p = {rooms, allocate(count, 1), {allocate(count, 1), allocate(count, 1)}, count};
    dig(&p, 0, 0);
    p.has_door[0][0] = true;

    char *walls = NULL;
    size_t length = 0;
    FILE *text = open_memstream(&walls, &length);
    for (int across = 0; across <= rooms; across++) {
        for (int along = 0; along < rooms; along++) {
            print_wall(text, &p, corridor + 1, 0, across, along);
            print_wall(text, &p, corridor + 1, 1, along, across);
        }
    }
    fclose(text);

    int cells = rooms * (corridor + 1) + 1;
    world w = world_make(d,
                         "kind: grid\nsize: [%d, %d]\ncells: [%d, %d]\n"
                         "edges: {left: {inflow: [1, 0]}, right: open}\nobjects:\n%s",
                         cells, cells, cells, cells, walls);
    free(walls);
    free(p.has_door[1]);
    free(p.has_door[0]);
    free(p.is_seen);
    return w;
}
