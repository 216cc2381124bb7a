#include "sim/kind.h"
#include "sim/swarm/swarm.h"
#include "sim/swarm/swarm_schema.h"

static const field fields[] = {
    [SWARM_ID] = {"id", "", 1, LOOK_SIGNED, .finest_step = 1, .site = SITE_PARTICLES},
    [SWARM_POSITION] = {"position", "m", 0, LOOK_VECTOR, .finest_step = 0x1p-20F,
                        .site = SITE_PARTICLES},
    [SWARM_VELOCITY] = {"velocity", "m/s", 0, LOOK_VECTOR, .finest_step = 0x1p-14F,
                        .site = SITE_PARTICLES},
    [SWARM_AGE] = {"age", "s", 1, LOOK_SIGNED, .finest_step = 0x1p-10F, .site = SITE_PARTICLES},
    [SWARM_PHASE] = {"phase", "", 1, LOOK_SHARE, .finest_step = 0x1p-10F, .site = SITE_PARTICLES},
    [SWARM_NEIGHBORS] = {"neighbors", "", 1, LOOK_SIGNED, .finest_step = 1, .site = SITE_PARTICLES},
    [SWARM_DENSITY_MAP] = {"density_map", "", 3, LOOK_COLOUR, .finest_step = 0x1p-12F},
};

const kind swarm_kind = {
    .name = "swarm",
    .plural = "swarms",
    .schema = &swarm_schema,
    .fields = fields,
    .field_count = COUNT_OF(fields),
    .solver = &swarm_solver,
};
