#include "sim/kind.h"
#include "sim/pipes/pipes.h"
#include "sim/pipes/pipes_schema.h"

static const field fields[] = {
    [PIPES_DYE] = {"dye", "", 3, LOOK_COLOUR, .finest_step = 0x1p-12F},
    [PIPES_VELOCITY] = {"velocity", "m/s", 2, LOOK_VECTOR, .finest_step = 0x1p-14F},
    [PIPES_PRESSURE] = {"pressure", "Pa", 1, LOOK_SIGNED, .finest_step = 0x1p-16F},
    [PIPES_SOLID] = {"solid", "", 1, LOOK_SHARE, .finest_step = 0x1p-9F},
    [PIPES_FLOW_MAP] = {"flow_map", "m/s", 2, LOOK_VECTOR, .finest_step = 0x1p-14F,
                        .is_flow_map = true},
};

const kind pipes_kind = {
    .name = "pipes",
    .plural = "pipes",
    .schema = &pipes_schema,
    .fields = fields,
    .field_count = COUNT_OF(fields),
    .solver = &pipes_solver,
};
