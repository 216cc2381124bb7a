// What each kind of world keeps in a scene: settings, which are fixed but for its maps, and params,
// which `set` changes.
#pragma once

#include "sim/scene/picture.h"

typedef enum side {
    SIDE_LEFT,
    SIDE_RIGHT,
    SIDE_BOTTOM,
    SIDE_TOP,
    SIDE_COUNT,
} side;

typedef enum edge_type {
    EDGE_WALL,
    EDGE_OPEN,
    EDGE_SLIP,
    EDGE_WRAP, // The opposite edge is too.
    EDGE_INFLOW,
} edge_type;

typedef struct edge {
    edge_type type;
    double velocity[3]; // Of a wall, along itself; or the mean of an inflow.
    bool is_parabolic;
} edge;

typedef struct grid_settings {
    int cells[2];
    int dye_cells[2];
    edge edges[SIDE_COUNT];
} grid_settings;

typedef struct grid_params {
    double viscosity;
    double density;
    double confinement;
    double velocity_decay;
    double dye_decay;
    double dye_diffusion;
    double buoyancy; // m/s² upwards, for each unit of ink.
    double pressure_tolerance;
} grid_params;

typedef struct liquid_settings {
    double spacing;
    int capacity;
    int least_substeps; // The scene's `substeps`. The stage itself takes one step a tick.
} liquid_settings;

typedef struct liquid_params {
    double gravity[3];
    double density;
    double viscosity;
    double compression;
    double dye_diffusion;
} liquid_params;

typedef struct pipes_settings {
    int cells[2];
    double depth;
    const picture *mask; // The scene holds these three. Each may be NULL.
    const picture *flow_map;
    const picture *source_map;
    bool is_painted;
    bool flips_green;
    bool blue_scales_speed;
} pipes_settings;

typedef struct pipes_params {
    double resistance;
    double speed;
    double dye_decay;
    double dye_diffusion;
} pipes_params;

typedef struct swarm_settings {
    int count;
    bool is_flock;
    int cells[2]; // Of its density map.
} swarm_settings;

typedef struct swarm_params {
    double speed;
    double life;
    double velocity_decay;
    double radius;
    double separation;
    double alignment;
    double cohesion;
    double beat;
    double variation;
} swarm_params;

typedef union kind_settings {
    grid_settings grid;
    liquid_settings liquid;
    pipes_settings pipes;
    swarm_settings swarm;
} kind_settings;

typedef union kind_params {
    grid_params grid;
    liquid_params liquid;
    pipes_params pipes;
    swarm_params swarm;
} kind_params;
