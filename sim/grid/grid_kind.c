#include "sim/grid/grid_schema.h"
#include "sim/kind.h"

static const field fields[] = {
    {.name = "dye", .unit = "", .channels = 3, .finest_step = 0x1p-12F},
    {.name = "velocity", .unit = "m/s", .channels = 2, .finest_step = 0x1p-14F},
};

const kind grid_kind = {
    .name = "grid",
    .schema = &grid_schema,
    .fields = fields,
    .field_count = COUNT_OF(fields),
};
