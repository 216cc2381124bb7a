#include "sim/scene/scene_schema.h"

#include "protocol/schema_json.h"
#include "sim/kind.h"
#include "sim/scene/objects.h"

static json_t *define_union(const char *title, const char *help, const json_schemas *all) {
    json_t *members = json_array();
    json_object_set_new(all->definitions, title,
                        json_pack("{ssso}", "description", help, "oneOf", members));
    return members;
}

json_t *scene_json_definitions(const char *prefix) {
    const json_schemas all = {json_object(), prefix};

    json_t *scenes = define_union("Scene", "The description of a world.", &all);
    for (size_t i = 0; kinds[i]; i++)
        json_array_append_new(scenes, schema_define(&kinds[i]->schema->document, &all));

    json_t *objects = define_union("SceneObject", "Something in a world.", &all);
    for (size_t i = 0; object_type_names[i]; i++)
        json_array_append_new(objects, schema_define(&object_classes[i].schema, &all));

    json_t *commands = define_union("Command", "A request to a world.", &all);
    for (command_op op = 0; op < OP_COUNT; op++)
        json_array_append_new(commands, schema_define(&command_types[op].arguments, &all));
    return all.definitions;
}

json_t *scene_json_schema(void) {
    return json_pack("{ssssssso}", "$schema", "https://json-schema.org/draft/2020-12/schema",
                     "title", "Sluice scene", "$ref", "#/$defs/Scene", "$defs",
                     scene_json_definitions("#/$defs/"));
}

json_t *scene_json_arguments(command_op op, const char *prefix) {
    const json_schemas all = {json_object(), prefix};
    json_t *arguments = schema_to_json(&command_types[op].arguments, &all);
    json_decref(all.definitions);
    // `op` is the first row.
    json_object_del(json_object_get(arguments, "properties"), "op");
    json_array_remove(json_object_get(arguments, "required"), 0);
    return arguments;
}
