#include "protocol/commands.h"

#include <string.h>

#define ARGUMENT(member) SLOT(command, member)

#define OP(word) TAG_ROW("op", word)

static const schema_row envelope_rows[] = {
    {
        .name = "id",
        .value = &(const schema_value){.type = VALUE_ID, .max = COMMAND_MAX_KEY_LENGTH},
        .help = "Echoed in the reply. On a WebSocket, only failures are answered without it.",
        .slot = ARGUMENT(id),
    },
    {
        .name = "key",
        .value = TEXT(1, COMMAND_MAX_KEY_LENGTH),
        .help = "Makes a retry with the same key apply once.",
        .slot = ARGUMENT(key),
    },
    {0},
};

static const schema envelope = {.rows = envelope_rows};

static const schema_row stroke_rows[] = {
    {
        .name = "at",
        .value = &position_value,
        .help = "The centre of the dab, where it has its full value.",
        .is_required = true,
        .slot = ARGUMENT(stroke.at),
    },
    {
        .name = "radius",
        .value = &length_value,
        .help = "The dab falls off as exp(-d²/radius²).",
        .preset = 0.05,
        .slot = ARGUMENT(stroke.radius),
    },
    {
        .name = "to",
        .value = &position_value,
        .help = "Draws a line to here, adding one dab for each `radius` of the way.",
        .absent = "one dab",
        .slot = ARGUMENT(stroke.to),
        .given = ARGUMENT(stroke.has_to),
    },
    {
        .name = "seconds",
        .value = NUMBER(0, 60, "s"),
        .help = "Spreads the same total over this time. 0 adds it all in one tick.",
        .slot = ARGUMENT(stroke.seconds),
    },
    {0},
};

static const schema stroke = {.rows = stroke_rows, .base = &envelope};

static const schema_row force_rows[] = {
    OP("force"),
    {
        .name = "velocity",
        .value = &velocity_value,
        .help = "Added to the flow.",
        .slot = ARGUMENT(stroke.velocity),
    },
    {
        .name = "pull",
        .value = NUMBER(-LIMIT_SPEED, LIMIT_SPEED, "m/s"),
        .help = "Added towards `at`, or away from it if negative.",
        .slot = ARGUMENT(stroke.pull),
    },
    {0},
};

static const schema_row dye_rows[] = {
    OP("dye"),
    {
        .name = "dye",
        .value = &dye_value,
        .help = "Added to the dye, as linear red, green and blue.",
        .is_required = true,
        .slot = ARGUMENT(stroke.dye),
    },
    {0},
};

static const schema_row pour_rows[] = {
    OP("pour"),
    {
        .name = "at",
        .value = &position_value,
        .help = "The centre of the ball.",
        .is_required = true,
        .slot = ARGUMENT(stroke.at),
    },
    {
        .name = "radius",
        .value = &length_value,
        .help = "Its radius.",
        .preset = 0.05,
        .slot = ARGUMENT(stroke.radius),
    },
    {
        .name = "velocity",
        .value = &velocity_value,
        .help = "Of the new liquid.",
        .absent = "at rest",
        .slot = ARGUMENT(stroke.velocity),
    },
    {
        .name = "dye",
        .value = &dye_value,
        .help = "Of the new liquid, as linear red, green and blue.",
        .absent = "clear",
        .slot = ARGUMENT(stroke.dye),
    },
    {0},
};

static const schema_row valve_rows[] = {
    OP("valve"),
    {
        .name = "name",
        .value = &name_value,
        .help = "An object that has an `opening`.",
        .is_required = true,
        .slot = ARGUMENT(valve.name),
    },
    {
        .name = "opening",
        .value = &share_value,
        .help = "0 is shut and 1 is fully open.",
        .is_required = true,
        .slot = ARGUMENT(valve.opening),
    },
    {0},
};

static const schema_row sample_rows[] = {
    OP("sample"),
    {
        .name = "at",
        .value = LIST(0, COMMAND_MAX_POINTS, &position_value),
        .help = "The points to read.",
        .is_required = true,
        .slot = ARGUMENT(sample.at),
    },
    {
        .name = "measure",
        .value = &fluid_measure_value,
        .help = "What to read. `ink` is red plus green plus blue. Only a grid has `vorticity`, and "
                "only a liquid `level`.",
        .preset = MEASURE_INK,
        .slot = ARGUMENT(sample.measure),
    },
    {0},
};

static const schema_row subscribe_rows[] = {
    OP("subscribe"),
    {
        .name = "fields",
        .value = LIST(0, 16, &name_value),
        .help = "The fields to send as frames.",
        .absent = "none",
        .slot = ARGUMENT(subscribe.fields),
    },
    {
        .name = "codec",
        .value = CHOICE(WORDS("plain", "compact")),
        .help = "How frames are encoded.",
        .preset = CODEC_PLAIN,
        .slot = ARGUMENT(subscribe.codec),
    },
    {
        .name = "rate",
        .value = NUMBER(0.01, 1000, "Hz"),
        .help = "Frames a second, at most one a tick.",
        .preset = 30,
        .slot = ARGUMENT(subscribe.rate),
    },
    {
        .name = "summary",
        .value = NUMBER(0, 1000, "Hz"),
        .help = "Summaries a second, at most one a tick. 0 is none.",
        .slot = ARGUMENT(subscribe.summary),
    },
    {
        .name = "after",
        .value = INTEGER(0, LARGEST_INTEGER),
        .help = "First sends the events that followed the one with this `seq`.",
        .absent = "new events only",
        .slot = ARGUMENT(subscribe.after),
        .given = ARGUMENT(subscribe.has_after),
    },
    {
        .name = "max_message",
        .value = INTEGER(1024, 1e9),
        .help = "A frame of more bytes than this comes in parts.",
        .absent = "any size",
        .slot = ARGUMENT(subscribe.max_message),
    },
    {0},
};

static const schema_row ack_rows[] = {
    OP("ack"),
    {
        .name = "tick",
        .value = INTEGER(0, LARGEST_INTEGER),
        .help = "That of the newest frame that has been decoded and shown.",
        .is_required = true,
        .slot = ARGUMENT(ack.tick),
    },
    {0},
};

static const schema_row cursor_rows[] = {
    OP("cursor"),
    {
        .name = "at",
        .value = &position_value,
        .help = "Where it is. Null hides it.",
        .is_nullable = true,
        .absent = "hidden",
        .slot = ARGUMENT(cursor.at),
        .given = ARGUMENT(cursor.has_at),
    },
    {
        .name = "name",
        .value = TEXT(0, CURSOR_NAME_SIZE - 1),
        .help = "What a guest is called, for as long as its WebSocket lasts. A player whose token "
                "has a `sub` goes by that.",
        .absent = "as before",
        .slot = ARGUMENT(cursor.name),
    },
    {0},
};

static const schema_row put_rows[] = {
    OP("put"),
    {
        .name = "name",
        .value = &name_value,
        .help = "The object's name.",
        .is_required = true,
        .slot = ARGUMENT(put.name),
    },
    {
        .name = "object",
        .value = MAP("SceneObject"),
        .help = "The object, as a scene would have it.",
        .is_required = true,
        .slot = ARGUMENT(put.object),
    },
    {0},
};

static const schema_row remove_rows[] = {
    OP("remove"),
    {
        .name = "name",
        .value = &name_value,
        .help = "The object to remove.",
        .slot = ARGUMENT(remove.name),
    },
    {
        .name = "owner",
        .value = TEXT(1, 128),
        .help = "A player, all of whose objects are removed.",
        .slot = ARGUMENT(remove.owner),
    },
    {0},
};

static const schema_row move_rows[] = {
    OP("move"),
    {
        .name = "name",
        .value = &name_value,
        .help = "An object that has a shape.",
        .is_required = true,
        .slot = ARGUMENT(move.name),
    },
    {
        .name = "to",
        .value = &position_value,
        .help = "Its new `position`: where its centre goes.",
        .absent = "unchanged",
        .slot = ARGUMENT(move.to),
        .given = ARGUMENT(move.has_to),
    },
    {
        .name = "rotation",
        .value = &rotation_value,
        .help = "Its new `rotation`.",
        .absent = "unchanged",
        .slot = ARGUMENT(move.rotation),
        .given = ARGUMENT(move.has_rotation),
    },
    {
        .name = "seconds",
        .value = NUMBER(0, 1e6, "s"),
        .help = "How long it glides there, pushing the fluid. 0 jumps. A body is drawn there by a "
                "spring.",
        .slot = ARGUMENT(move.seconds),
    },
    {0},
};

static const schema_row set_rows[] = {
    OP("set"),
    {
        .name = "name",
        .value = &name_value,
        .help = "The object that `values` are for.",
        .slot = ARGUMENT(set.name),
    },
    {
        .name = "values",
        .value = MAP(NULL),
        .help = "Merged into the object, which keeps its state. Null removes a key.",
        .slot = ARGUMENT(set.values),
    },
    {
        .name = "params",
        .value = MAP(NULL),
        .help = "Merged into the scene's `params`.",
        .role = ROLE_ADMIN,
        .slot = ARGUMENT(set.params),
    },
    {
        .name = "look",
        .value = MAP(NULL),
        .help = "Merged into the scene's `look`.",
        .role = ROLE_ADMIN,
        .slot = ARGUMENT(set.look),
    },
    {
        .name = "play",
        .value = MAP(NULL),
        .help = "Merged into the scene's `play`.",
        .role = ROLE_ADMIN,
        .slot = ARGUMENT(set.play),
    },
    {
        .name = "maps",
        .value = MAP(NULL),
        .help = "A pipe world's new `mask`, `flow_map` or `source_map`. Null takes one away.",
        .role = ROLE_ADMIN,
        .slot = ARGUMENT(set.maps),
    },
    {0},
};

static const schema_row step_rows[] = {
    OP("step"),
    {
        .name = "ticks",
        .value = INTEGER(1, 1e6),
        .help = "How many ticks to run.",
        .preset = 1,
        .slot = ARGUMENT(step.ticks),
    },
    {0},
};

static const schema_row save_rows[] = {
    OP("save"),
    {
        .name = "name",
        .value = &name_value,
        .help = "The save's name. It replaces one of that name.",
        .is_required = true,
        .slot = ARGUMENT(travel.name),
    },
    {
        .name = "forget",
        .value = &bool_value,
        .help = "Deletes the save instead.",
        .slot = ARGUMENT(travel.forget),
    },
    {0},
};

static const schema_row load_rows[] = {
    OP("load"),
    {
        .name = "name",
        .value = &name_value,
        .help = "One of this world's saves.",
        .is_required = true,
        .slot = ARGUMENT(travel.name),
    },
    {0},
};

static const schema_row rewind_rows[] = {
    OP("rewind"),
    {
        .name = "tick",
        .value = INTEGER(0, 1e15),
        .help = "A tick of this epoch, from the world's `earliest_tick` on.",
        .is_required = true,
        .slot = ARGUMENT(travel.tick),
    },
    {0},
};

static const schema_row fork_rows[] = {
    OP("fork"),
    {
        .name = "world",
        .value = &name_value,
        .help = "The new world's name.",
        .is_required = true,
        .slot = ARGUMENT(travel.name),
    },
    {0},
};

static const schema_row kick_rows[] = {
    OP("kick"),
    {
        .name = "player",
        .value = TEXT(1, 128),
        .help = "As `change` and `presence` name them.",
        .is_required = true,
        .slot = ARGUMENT(kick.player),
    },
    {
        .name = "seconds",
        .value = NUMBER(0, 1e9, "s"),
        .help = "How long they are kept out. 0 lets them back at once.",
        .preset = 60,
        .slot = ARGUMENT(kick.seconds),
    },
    {0},
};

static bool finish_stroke(command *c, const tree_path *at, fault *f) {
    if (c->op == OP_FORCE && !tree_get(c->message, "velocity") && !tree_get(c->message, "pull"))
        return fail_at(f, at, "force needs \"velocity\" or \"pull\"");
    if (!c->stroke.has_to)
        memcpy(c->stroke.to, c->stroke.at, sizeof c->stroke.to);
    return true;
}

static bool finish_move(command *c, const tree_path *at, fault *f) {
    return c->move.has_to || c->move.has_rotation ||
           fail_at(f, at, "move needs \"to\" or \"rotation\"");
}

static bool finish_set(command *c, const tree_path *at, fault *f) {
    const set_args *set = &c->set;
    bool has_section = set->params || set->look || set->play || set->maps;
    if (has_section ? set->name || set->values : !set->name || !set->values)
        return fail_at(f, at,
                       "set takes either \"name\" and \"values\", or any of \"params\", \"look\", "
                       "\"play\" and \"maps\"");
    return true;
}

const char *const command_names[OP_COUNT + 1] = {
    [OP_FORCE] = "force",   [OP_DYE] = "dye",       [OP_POUR] = "pour",
    [OP_VALVE] = "valve",   [OP_SAMPLE] = "sample", [OP_SUBSCRIBE] = "subscribe",
    [OP_CURSOR] = "cursor", [OP_PUT] = "put",       [OP_REMOVE] = "remove",
    [OP_MOVE] = "move",     [OP_SET] = "set",       [OP_PAUSE] = "pause",
    [OP_RESUME] = "resume", [OP_STEP] = "step",     [OP_RESET] = "reset",
    [OP_ACK] = "ack",       [OP_SAVE] = "save",     [OP_LOAD] = "load",
    [OP_REWIND] = "rewind", [OP_FORK] = "fork",     [OP_CLEAR] = "clear",
    [OP_KICK] = "kick",
};

const command_type command_types[OP_COUNT] = {
    [OP_FORCE] = {ROLE_PLAY, .is_input = true, .finish = finish_stroke,
                  .arguments = {"ForceCommand", "Stirs the fluid, with `velocity`, `pull` or both.",
                                force_rows, .base = &stroke}},
    [OP_DYE] = {ROLE_PLAY, .is_input = true, .finish = finish_stroke,
                .arguments = {"DyeCommand", "Adds dye.", dye_rows, .base = &stroke}},
    [OP_POUR] = {ROLE_PLAY, .is_input = true, .finish = finish_stroke,
                 .arguments = {"PourCommand", "Fills a ball with liquid, in a liquid world.",
                               pour_rows, .base = &envelope}},
    [OP_VALVE] = {ROLE_PLAY, .is_input = true,
                  .arguments = {"ValveCommand", "Turns an object's `opening`.", valve_rows,
                                .base = &envelope}},
    [OP_SAMPLE] = {ROLE_VIEW,
                   .arguments = {"SampleCommand",
                                 "Reads a measure at points, and replies with `values`. A point "
                                 "outside the world or in a solid gives null.",
                                 sample_rows, .base = &envelope}},
    [OP_SUBSCRIBE] = {ROLE_VIEW,
                      .arguments = {"SubscribeCommand",
                                    "Chooses what a WebSocket is sent, in place of its last "
                                    "choice.",
                                    subscribe_rows, .base = &envelope}},
    [OP_ACK] = {ROLE_VIEW,
                .arguments = {"AckCommand",
                              "Tells how far a WebSocket's viewer has come, so that it is sent "
                              "no more than it keeps up with.",
                              ack_rows, .base = &envelope}},
    [OP_CURSOR] = {ROLE_PLAY,
                   .arguments = {"CursorCommand", "Shows the caller's cursor to the others.",
                                 cursor_rows, .base = &envelope}},
    [OP_PUT] = {ROLE_PLAY, .is_input = true,
                .arguments = {"PutCommand", "Adds an object, or replaces the one of that name.",
                              put_rows, .base = &envelope}},
    [OP_REMOVE] = {ROLE_PLAY, .is_input = true,
                   .arguments = {"RemoveCommand", "Removes objects.", remove_rows,
                                 .base = &envelope, .one_of = WORDS("name", "owner")}},
    [OP_MOVE] = {ROLE_PLAY, .is_input = true, .finish = finish_move,
                 .arguments = {"MoveCommand", "Moves an object, turns it, or both.", move_rows,
                               .base = &envelope}},
    [OP_SET] = {ROLE_PLAY, .is_input = true, .finish = finish_set,
                .arguments = {"SetCommand",
                              "Changes part of an object, or else any of the scene's sections.",
                              set_rows, .base = &envelope}},
    [OP_PAUSE] = {ROLE_ADMIN, .is_control = true,
                  .arguments = {"PauseCommand", "Stops the world's clock.", ROWS(OP("pause")),
                                .base = &envelope}},
    [OP_RESUME] = {ROLE_ADMIN, .is_control = true,
                   .arguments = {"ResumeCommand", "Starts a paused world again.",
                                 ROWS(OP("resume")), .base = &envelope}},
    [OP_STEP] = {ROLE_ADMIN,
                 .arguments = {"StepCommand",
                               "Runs ticks of a paused world, and replies when they have run.",
                               step_rows, .base = &envelope}},
    [OP_RESET] = {ROLE_ADMIN, .is_control = true,
                  .arguments = {"ResetCommand", "Starts the world over, in a new epoch.",
                                ROWS(OP("reset")), .base = &envelope}},
    [OP_SAVE] = {ROLE_ADMIN,
                 .arguments = {"SaveCommand", "Keeps the world as it is now, under a name.",
                               save_rows, .base = &envelope}},
    [OP_LOAD] = {ROLE_ADMIN, .arguments = {"LoadCommand", "Goes on from a save, in a new epoch.",
                                           load_rows, .base = &envelope}},
    [OP_REWIND] = {ROLE_ADMIN,
                   .arguments = {"RewindCommand",
                                 "Goes on from the end of an earlier tick, in a new epoch.",
                                 rewind_rows, .base = &envelope}},
    [OP_FORK] = {ROLE_ADMIN, .arguments = {"ForkCommand",
                                           "Makes a new world that goes on from where this one is.",
                                           fork_rows, .base = &envelope}},
    [OP_CLEAR] = {ROLE_ADMIN, .is_input = true,
                  .arguments = {"ClearCommand", "Wipes the dye, and leaves the flow.",
                                ROWS(OP("clear")), .base = &envelope}},
    [OP_KICK] = {ROLE_ADMIN,
                 .arguments = {"KickCommand",
                               "Closes a player's connections to the world, and keeps them out.",
                               kick_rows, .base = &envelope}},
};
