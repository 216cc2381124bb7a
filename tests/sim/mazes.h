// Random mazes, whose walls are one cell thick.
#pragma once

#include "tests/sim/worlds.h"

// It has `rooms` by `rooms` rooms of `corridor` cells, and one way through: from a gap at the
// bottom of the left edge, where 1 m/s flows in, to one at the top of the right. A cell is 1 m
// across.
world maze_make(device *d, int rooms, int corridor);
