// Advection works on a stretch of a row at a time: one vectorised loop traces every point as if
// there were no solids, and then the few that come near one are traced again, one by one.
#pragma once

enum {
    STRETCH_LENGTH = 256
};

typedef struct stretch {
    int x;
    int y;
    int length;
} stretch;

static inline stretch stretch_at(int x, int y, int width) {
    return (stretch){x, y, width - x < STRETCH_LENGTH ? width - x : STRETCH_LENGTH};
}
