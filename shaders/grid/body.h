// How a solid moves, in cells and steps. The first bodies are the world's edges, then comes one
// that stands still, and then the obstacles.
#ifndef SHADERS_GRID_BODY_H
#define SHADERS_GRID_BODY_H

#include "shaders/common/cell.h"
#include "shaders/grid/edges.h"
#include "shaders/grid/faces.h"

#define STILL_BODY EDGE_COUNT
#define FIRST_OBSTACLE (STILL_BODY + 1)

STRUCT(body) {
    vec2 center;
    vec2 velocity;
    vec2 spin;  // The velocity along each axis, for each cell along the other from the centre.
    vec2 taper; // Of a parabolic inflow: the share lost for each squared cell from the centre.
    float grip; // Of an edge: 1 if the fluid beside it keeps its speed, and 0 if it slips.
    float unused;
};

FORMULA float body_velocity(body b, int axis, vec2 p) {
    float x = p.x - b.center.x;
    float y = p.y - b.center.y;
    float rigid = axis == 0 ? b.velocity.x + b.spin.x * y : b.velocity.y + b.spin.y * x;
    return bounded_speed(rigid * (1.0f - b.taper.x * x * x - b.taper.y * y * y));
}

// The body of a face between two cells: a solid's before a fluid's, and an edge before an obstacle.
FORMULA int owner_between(uint before, uint after) {
    if (cell_is_fluid(before) == cell_is_fluid(after))
        return min(cell_owner(before), cell_owner(after));
    return cell_owner(cell_is_fluid(before) ? after : before);
}

#endif
