#include "sim/kind.h"
#include "sim/liquid/liquid.h"
#include "sim/liquid/liquid_schema.h"

static const field fields[] = {
    [LIQUID_ID] = {"id", "", 1, LOOK_SIGNED, .finest_step = 1, .site = SITE_PARTICLES},
    [LIQUID_POSITION] = {"position", "m", 0, LOOK_VECTOR, .finest_step = 0x1p-20F,
                         .site = SITE_PARTICLES},
    [LIQUID_VELOCITY] = {"velocity", "m/s", 0, LOOK_VECTOR, .finest_step = 0x1p-14F,
                         .site = SITE_PARTICLES},
    [LIQUID_DENSITY] = {"density", "kg/m³", 1, LOOK_SIGNED, .finest_step = 0x1p-10F,
                        .site = SITE_PARTICLES},
    [LIQUID_PRESSURE] = {"pressure", "Pa", 1, LOOK_SIGNED, .finest_step = 0x1p-10F,
                         .site = SITE_PARTICLES},
    [LIQUID_NEIGHBORS] = {"neighbors", "", 1, LOOK_SIGNED, .finest_step = 1,
                          .site = SITE_PARTICLES},
    [LIQUID_DYE] = {"dye", "", 3, LOOK_COLOUR, .finest_step = 0x1p-12F, .site = SITE_PARTICLES},
    [LIQUID_BOUNDARY] = {"boundary", "m", 0, LOOK_VECTOR, .finest_step = 0x1p-20F,
                         .site = SITE_BOUNDARY},
};

const kind liquid_kind = {
    .name = "liquid",
    .plural = "liquids",
    .schema = &liquid_schema,
    .fields = fields,
    .field_count = COUNT_OF(fields),
    .solver = &liquid_solver,
};
