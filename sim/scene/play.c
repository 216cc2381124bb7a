#include "protocol/tree.h"
#include "sim/scene/scene.h"

bool play_allows_op(const play_rules *rules, const char *op) {
    return !rules->ops || tree_list_has(rules->ops, op);
}

bool play_allows_valve(const play_rules *rules, const char *name) {
    return !rules->valves || tree_list_has(rules->valves, name);
}

bool play_allows_writing(const play_rules *rules, const char *name) {
    return tree_list_has(rules->writable, name);
}

bool play_allows_type(const play_rules *rules, object_type type) {
    if (!rules->types)
        return type == OBJECT_OBSTACLE || type == OBJECT_BODY || type == OBJECT_PIPE ||
               type == OBJECT_ATTRACTOR;
    return tree_list_has(rules->types, object_type_name(type));
}
