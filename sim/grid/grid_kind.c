#include "sim/grid/grid.h"
#include "sim/grid/grid_schema.h"
#include "sim/kind.h"

static const field fields[] = {
    [GRID_DYE] =
        {.name = "dye", .unit = "", .channels = 3, .look = LOOK_COLOUR, .finest_step = 0x1p-12F},
    [GRID_VELOCITY] = {.name = "velocity",
                       .unit = "m/s",
                       .channels = 2,
                       .look = LOOK_VECTOR,
                       .finest_step = 0x1p-14F},
};

const kind grid_kind = {
    .name = "grid",
    .schema = &grid_schema,
    .fields = fields,
    .field_count = COUNT_OF(fields),
    .solver = &grid_solver,
};
