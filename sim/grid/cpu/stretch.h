// Advection works on a stretch of a row at a time: one vectorised loop traces every point as if
// there were no solids, and then the few that come near one are traced again, one by one.
#pragma once

enum {
    STRETCH_LENGTH = 256
};

typedef struct stretch {
    int y;
    int first_x;
    int length;
    float start_x[STRETCH_LENGTH]; // The velocity at each point.
    float start_y[STRETCH_LENGTH];
    float departure_x[STRETCH_LENGTH];
    float departure_y[STRETCH_LENGTH];
    int is_near_solid[STRETCH_LENGTH]; // Of a point in fluid.
} stretch;

static inline void stretch_place(stretch *s, int first_x, int y, int width) {
    s->y = y;
    s->first_x = first_x;
    s->length = width - first_x < STRETCH_LENGTH ? width - first_x : STRETCH_LENGTH;
}
