// The work of sweep_survey on one cell and one mover. Reads `pool`.
#ifndef SHADERS_GRID_SWEEP_SURVEY_H
#define SHADERS_GRID_SWEEP_SURVEY_H

#include "shaders/common/distance.h"
#include "shaders/grid/ways.h"

// In cells. The thinnest wall is 0.7 thick, so a path across it is seen at least this deep.
#define SHORTEST_STRIDE 0.25f
#define OVERRUN_DEPTH 0.1f
#define MAX_STRIDES 1024

FORMULA float length_of(vec2 v) {
    return sqrtf(v.x * v.x + v.y * v.y);
}

FORMULA vec2 turned(vec2 v, float angle) {
    float cosine = cosf(angle);
    float sine = sinf(angle);
    return vec2(v.x * cosine - v.y * sine, v.x * sine + v.y * cosine);
}

// Where the point of the mover is now that was at `p` a share of a step ago.
FORMULA vec2 point_now(mover m, vec2 p, float share) {
    vec2 arm = moved(moved(p, m.outline.center, -1.0f), m.shift, share);
    return moved(m.outline.center, turned(arm, share * m.turn), 1.0f);
}

// Where the point of the mover that is at `p` was a step ago.
FORMULA vec2 point_before(mover m, vec2 p) {
    vec2 arm = turned(moved(p, m.outline.center, -1.0f), -m.turn);
    return moved(moved(m.outline.center, m.shift, -1.0f), arm, 1.0f);
}

// No less than the length of the path that `point_now` follows.
FORMULA float travel_at(mover m, vec2 p) {
    float shift = length_of(m.shift);
    return shift + fabsf(m.turn) * (length_of(moved(p, m.outline.center, -1.0f)) + shift);
}

// From the band that the mover stayed within, however far it turned.
FORMULA float gap_to_course(mover m, vec2 p) {
    vec2 arm = moved(p, m.outline.center, -1.0f);
    float squared = m.shift.x * m.shift.x + m.shift.y * m.shift.y;
    float share = -(arm.x * m.shift.x + arm.y * m.shift.y) / max(squared, 1e-30f);
    float reach = length_of(m.outline.half_size) + m.outline.radius;
    return length_of(moved(arm, m.shift, clamp(share, 0.0f, 1.0f))) - reach;
}

// Whether the mover's outline was at any time more than `depth` beyond `p`.
FORMULA bool was_deeper(READS(float, pool), mover m, vec2 p, float depth, float cell) {
    float travel = travel_at(m, p);
    float gone = 0.0f;
    for (int i = 0; i < MAX_STRIDES && gone < travel; i++) {
        float gap = figure_distance(PASS(pool), m.outline, point_now(m, p, gone / travel)) + depth;
        if (gap < 0.0f)
            return true;
        // A picture knows no distances.
        gone += max(m.outline.form == FIGURE_PICTURE ? 0.0f : gap, SHORTEST_STRIDE * cell);
    }
    return false;
}

FORMULA float contact_at(READS(float, pool), mover m, vec2 p, float gap_now, float cell) {
    float gap = min(gap_now, figure_distance(PASS(pool), m.outline, point_now(m, p, 1.0f)));
    if (gap > -cell && was_deeper(PASS(pool), m, p, max(-gap, 0.0f) + OVERRUN_DEPTH * cell, cell))
        return CONTACT_OVERRUN;
    return gap < 0.5f * cell ? CONTACT_TOUCHED : CONTACT_NONE;
}

// One that says nothing of the wall's motion.
FORMULA wake bare_wake(float nearness) {
    wake w;
    w.back = vec2(0.0f, 0.0f);
    w.ahead = vec2(0.0f, 0.0f);
    w.nearness = nearness;
    w.contact = CONTACT_NONE;
    return w;
}

FORMULA vec2 way_in_cells(survey_params s, vec2 from, vec2 to) {
    return vec2((to.x - from.x) / s.cell_size.x, (to.y - from.y) / s.cell_size.y);
}

// The wake so far, or this mover's if it is in closer contact, or nearer.
FORMULA wake wake_with(READS(float, pool), survey_params s, mover m, uint cell, int x, int y,
                       wake so_far) {
    vec2 p = cell_center(s.cell_size, x, y);
    float shortest = min(s.cell_size.x, s.cell_size.y);
    float gap_now = figure_distance(PASS(pool), m.outline, p);
    float gap = gap_now;
    if (m.outline.form == FIGURE_PICTURE)
        gap = max(box_distance(m.outline.half_size, figure_local(m.outline, p)),
                  to_float(cell_clearance(cell) - 2) * shortest);
    gap = max(gap - travel_at(m, p), gap_to_course(m, p));

    float cells_away = gap / max(s.cell_size.x, s.cell_size.y);
    wake w = bare_wake(clamp(2.0f - 2.0f * cells_away / NEAR_WALL, 0.0f, 1.0f));
    if (gap < shortest)
        w.contact = contact_at(PASS(pool), m, p, gap_now, shortest);
    if (w.contact + w.nearness <= so_far.contact + so_far.nearness)
        return so_far;
    w.back = way_in_cells(s, p, point_before(m, p));
    w.ahead = way_in_cells(s, p, point_now(m, p, 1.0f));
    return w;
}

#endif
