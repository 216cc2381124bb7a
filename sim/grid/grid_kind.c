#include "sim/grid/grid.h"
#include "sim/grid/grid_schema.h"
#include "sim/kind.h"

static const field fields[] = {
    [GRID_DYE] = {"dye", "", 3, LOOK_COLOUR, .finest_step = 0x1p-12F},
    [GRID_VELOCITY] = {"velocity", "m/s", 2, LOOK_VECTOR, .finest_step = 0x1p-14F},
    [GRID_PRESSURE] = {"pressure", "Pa", 1, LOOK_SIGNED, .finest_step = 0x1p-16F},
    [GRID_DIVERGENCE] = {"divergence", "1/s", 1, LOOK_SIGNED, .finest_step = 0x1p-14F},
    [GRID_VORTICITY] = {"vorticity", "1/s", 1, LOOK_SIGNED, .finest_step = 0x1p-12F},
    [GRID_SOLID] = {"solid", "", 1, LOOK_SHARE, .finest_step = 0x1p-9F},
};

const kind grid_kind = {
    .name = "grid",
    .plural = "grids",
    .schema = &grid_schema,
    .fields = fields,
    .field_count = COUNT_OF(fields),
    .solver = &grid_solver,
};
