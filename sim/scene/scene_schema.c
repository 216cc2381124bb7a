#include "sim/scene/scene_schema.h"

#include "protocol/schema_json.h"
#include "sim/kind.h"
#include "sim/scene/objects.h"

schema_family scene_family(void) {
    schema_family family = {"Scene", .help = "The description of a world."};
    for (size_t i = 0; kinds[i]; i++)
        family.members[family.count++] = &kinds[i]->schema->document;
    return family;
}

schema_family object_family(void) {
    schema_family family = {"SceneObject", .help = "Something in a world."};
    for (size_t i = 0; object_type_names[i]; i++)
        family.members[family.count++] = &object_classes[i].schema;
    return family;
}

json_t *scene_json_definitions(const char *prefix) {
    const json_schemas all = {json_object(), prefix};
    schema_define_family(scene_family(), &all);
    schema_define_family(object_family(), &all);
    schema_define_family(command_family(), &all);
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
