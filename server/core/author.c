#include "server/core/author.h"

#include <stdio.h>

#include "protocol/schema.h"

json_t *author_write(const caller *who) {
    if (!who)
        return NULL;
    json_t *author = json_pack("{s:s, s:s}", "role", role_name(who->role), "player", who->player);
    CHECK(author);
    if (who->has_dye)
        json_object_set_new(author, "dye",
                            json_pack("[f, f, f]", who->dye[0], who->dye[1], who->dye[2]));
    if (who->has_ops) {
        json_t *ops = json_array();
        for (int op = 0; op < OP_COUNT; op++)
            if (caller_may_use(who, op))
                json_array_append_new(ops, json_string(command_names[op]));
        json_object_set_new(author, "ops", ops);
    }
    return author;
}

bool author_check(const json_t *author, const tree_path *at, fault *f) {
    const schema rights = {
        .rows = (const schema_row[]){
            {"role", CHOICE(WORDS("none", "view", "play", "admin")), .is_required = true},
            {"player", TEXT(0, CALLER_PLAYER_SIZE - 1), .is_required = true},
            {"dye", .value = &dye_value},
            {"ops", .value = LIST(0, OP_COUNT, TEXT(1, 32))},
            {0},
        }};
    return schema_read(&rights, author, at, NULL, f);
}

const caller *author_read(const json_t *author, caller *storage) {
    if (!author)
        return NULL;
    const json_t *dye = tree_get(author, "dye");
    const json_t *ops = tree_get(author, "ops");
    *storage = (caller){.has_token = true, .has_dye = dye != NULL, .has_ops = ops != NULL};
    CHECK(role_find(json_string_value(tree_get(author, "role")), &storage->role));
    snprintf(storage->player, sizeof storage->player, "%s",
             json_string_value(tree_get(author, "player")));
    for (size_t i = 0; dye && i < COUNT_OF(storage->dye); i++)
        storage->dye[i] = json_number_value(json_array_get(dye, i));
    for (int op = 0; ops && op < OP_COUNT; op++)
        if (tree_list_has(ops, command_names[op]))
            storage->ops |= UINT64_C(1) << op;
    return storage;
}
