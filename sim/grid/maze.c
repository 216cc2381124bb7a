#include "sim/grid/maze.h"

#include <stdlib.h>

#include "shaders/grid/maze/kernels.h"

void maze_create(maze *m, const walls *solid, arena *memory) {
    *m = (maze){.walls = solid};
    m->device_labels = store_create(memory, 1, sizeof(int));
    m->device_totals = store_create(memory, 1, sizeof(fixed_sum));
    m->device_potentials = store_create(memory, 1, sizeof(float));
    m->aside = store_create(memory, 1, sizeof(float));
}

void maze_destroy(maze *m) {
    chunks_clear(&m->chunks);
    free(m->cuts);
    free(m->totals);
    free(m->currents);
    free(m->potentials);
    store_destroy(&m->device_labels);
    store_destroy(&m->device_totals);
    store_destroy(&m->device_potentials);
    store_destroy(&m->aside);
}

void maze_forget(maze *m) {
    chunks_clear(&m->chunks);
}

void maze_ask(maze *m, const solve *s, batch *b) {
    lattice l = m->walls->flow->lattice;
    size_t count = (size_t)m->chunks.count;
    if (count == 0) {
        m->cuts = reallocate(m->cuts, (size_t)lattice_size(l), sizeof *m->cuts);
        batch_download(b, m->walls->cuts, m->cuts, (size_t)lattice_size(l) * sizeof *m->cuts);
        return;
    }

    memset(m->totals, 0, count * sizeof *m->totals);
    store_upload(&m->device_totals, m->totals, count, b);
    RUN(b, maze_gather, l.columns, l.rows, &l, .progress = s->progress,
        .labels = m->device_labels.buffer, .residual = s->residual,
        .totals = m->device_totals.buffer);
    batch_download(b, m->device_totals.buffer, m->totals, count * sizeof *m->totals);
}

static void take_cuts(maze *m, batch *b) {
    size_t cells = (size_t)lattice_size(m->walls->flow->lattice);
    m->chunks = chunks_find(m->walls->flow, m->cuts);
    free(m->cuts);
    m->cuts = NULL;

    size_t count = (size_t)m->chunks.count;
    m->totals = reallocate(m->totals, count, sizeof *m->totals);
    m->currents = reallocate(m->currents, count, sizeof *m->currents);
    m->potentials = reallocate(m->potentials, count, sizeof *m->potentials);
    store_upload(&m->device_labels, m->chunks.labels, cells, b);
    store_reserve(&m->aside, cells, b);
}

bool maze_answer(maze *m, const pyramid *levels, const solve *s, double norm, batch *b) {
    if (m->chunks.count == 0) {
        take_cuts(m, b);
        return false;
    }

    for (int i = 0; i < m->chunks.count; i++)
        m->currents[i] = norm * fixed_to_float(m->totals[i]);
    network_solve(m->chunks.network, m->currents);
    for (int i = 0; i < m->chunks.count; i++)
        m->potentials[i] = m->currents[i];

    level_params finest = pyramid_pair(levels, 0);
    lattice l = finest.fine.cells;
    store_upload(&m->device_potentials, m->potentials, (size_t)m->chunks.count, b);
    RUN(b, maze_spread, l.columns, l.rows, &finest, .labels = m->device_labels.buffer,
        .potentials = m->device_potentials.buffer, .cuts = m->walls->cuts, .residual = s->residual,
        .aside = m->aside.buffer);
    return true;
}

void maze_merge(maze *m, const solve *s, batch *b) {
    lattice l = m->walls->flow->lattice;
    RUN(b, maze_merge, l.columns, l.rows, &l, .labels = m->device_labels.buffer,
        .potentials = m->device_potentials.buffer, .aside = m->aside.buffer,
        .residual = s->residual, .correction = s->search);
}
