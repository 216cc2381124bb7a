// The keys that the scenes of every kind have.
#include "protocol/commands.h"
#include "sim/scene/kind_schema.h"
#include "sim/scene/objects.h"

#define PLAY_SLOT(member) SLOT(play_rules, member)

static const schema_value colour_value = {.type = VALUE_TUPLE, .max = 3, .item = &share_value};

static const schema_row look_rows[] = {
    {
        .name = "background",
        .value = &colour_value,
        .help = "The colour behind the dye, as linear red, green and blue.",
    },
    {
        .name = "glow",
        .value = NUMBER(0, 100, NULL),
        .help = "How strongly bright dye blooms.",
        .absent = "the viewer's",
    },
    {
        .name = "rays",
        .value = &share_value,
        .help = "How strongly a sun behind a grid's dye casts shafts of light and shadow.",
        .absent = "the viewer's",
    },
    {
        .name = "ripple",
        .value = &share_value,
        .help = "How strongly the dye's gradient is shaded.",
        .absent = "the viewer's",
    },
    {
        .name = "ramp",
        .value = LIST(2, 256, &dye_value),
        .help = "Colours that ink is mapped through. A swarm's particles pass through them as they "
                "age, and its boids are tinted with them.",
        .absent = "the dye's own colour",
    },
    {
        .name = "ramp_by",
        .value = CHOICE(WORDS("dye", "speed", "pressure")),
        .help = "What a pipe world shows at first, and what its `ramp` colours.",
        .absent = "`dye`",
    },
    {
        .name = "figure",
        .value = CHOICE(WORDS("fish", "bird")),
        .help = "What a boid is drawn as.",
        .absent = "`fish`",
    },
    {
        .name = "figure_length",
        .value = NUMBER(1e-6, LIMIT_LENGTH, "m"),
        .help = "How long a boid is drawn.",
        .absent = "half the distance between boids that are spread evenly",
    },
    {0},
};

static const schema_row play_rows[] = {
    {
        .name = "ops",
        .value = LIST(0, 64, CHOICE(command_names)),
        .help = "Which of the ops for `play` they may use. Listing one for `admin` grants nothing.",
        .absent = "all",
        .slot = PLAY_SLOT(ops),
    },
    {
        .name = "valves",
        .value = LIST(0, SCENE_MAX_OBJECTS, &name_value),
        .help = "The objects that they may turn with `valve`.",
        .absent = "all",
        .slot = PLAY_SLOT(valves),
    },
    {
        .name = "writable",
        .value = LIST(0, SCENE_MAX_OBJECTS, &name_value),
        .help = "The objects of others that they may `set` or `move`.",
        .absent = "none, but they may `move` any body",
        .slot = PLAY_SLOT(writable),
    },
    {
        .name = "types",
        .value = LIST(0, 64, CHOICE(object_type_names)),
        .help = "The types of object that they may `put`.",
        .absent = "`[obstacle, body, pipe, attractor]`",
        .slot = PLAY_SLOT(types),
    },
    {
        .name = "images",
        .value = &bool_value,
        .help = "Lets them upload meshes and images. An image may cover the whole world.",
        .slot = PLAY_SLOT(allows_images),
    },
    {
        .name = "max_objects",
        .value = INTEGER(0, SCENE_MAX_OBJECTS),
        .help = "The most objects that one player may own.",
        .preset = 8,
        .slot = PLAY_SLOT(max_objects),
    },
    {
        .name = "max_radius",
        .value = &length_value,
        .help = "The largest radius of a player's dab or shape.",
        .preset = 0.5,
        .slot = PLAY_SLOT(max_radius),
    },
    {
        .name = "max_speed",
        .value = NUMBER(0, LIMIT_SPEED, "m/s"),
        .help = "The highest speed that a player may give to the fluid or to an object, and "
                "that their attractor may add in a second.",
        .preset = 20,
        .slot = PLAY_SLOT(max_speed),
    },
    {
        .name = "max_dye",
        .value = NUMBER(0, LIMIT_DYE, NULL),
        .help = "The strongest dye that a player may add.",
        .preset = 10,
        .slot = PLAY_SLOT(max_dye),
    },
    {
        .name = "max_pressure",
        .value = NUMBER(0, 1e9, "Pa"),
        .help = "The highest pressure that a player may give to a part of a pipe world.",
        .preset = 1e7,
        .slot = PLAY_SLOT(max_pressure),
    },
    {
        .name = "max_flow",
        .value = NUMBER(0, 1e9, "m³/s"),
        .help = "The greatest flow that a player may give to an inlet.",
        .preset = 1000,
        .slot = PLAY_SLOT(max_flow),
    },
    {0},
};

static const schema look_schema = {"Look", "Hints for viewers.", .rows = look_rows};
static const schema play_schema = {"PlayRules", "What players may do.", .rows = play_rows};

static const schema_row scene_rows[] = {
    {
        .name = "tick_rate",
        .value = NUMBER(1, 10000, "Hz"),
        .help = "Ticks in a second of the world's time.",
        .preset = 60,
        .slot = SCENE_SLOT(tick_rate),
    },
    {
        .name = "substeps",
        .value = INTEGER(1, 64),
        .help = "Steps of the solver in each tick. More follow a fast flow more exactly. A liquid "
                "takes as many more as it needs.",
        .preset = 1,
        .slot = SCENE_SLOT(substeps),
    },
    {
        .name = "seed",
        .value = INTEGER(0, LARGEST_INTEGER),
        .help = "Seeds whatever in the world is random.",
        .slot = SCENE_SLOT(seed),
    },
    {
        .name = "idle",
        .value = CHOICE(WORDS("run", "pause")),
        .help = "With `pause`, it sleeps while there is no socket, event stream or command.",
        .slot = SCENE_SLOT(pauses_when_idle),
    },
    {
        .name = "look",
        .value = RECORD(&look_schema),
        .help = "Hints for viewers.",
    },
    {
        .name = "play",
        .value = RECORD(&play_schema),
        .help = "What players may do.",
        .slot = SCENE_SLOT(play),
    },
    {
        .name = "objects",
        .value = &(const schema_value){VALUE_MAP, .max = SCENE_MAX_OBJECTS, .title = "SceneObject",
                                       .has_names = true},
        .help = "The objects, by name. Their order does not matter.",
    },
    {
        .name = "$schema",
        .value = TEXT(0, 2048),
        .help = "Where an editor finds the JSON Schema. It is not kept.",
    },
    {0},
};

const schema scene_schema = {.rows = scene_rows};
