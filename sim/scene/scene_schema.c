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

// So that an editor offers only the types that the kind takes.
static void narrow_objects(const kind_schema *of_kind, const json_schemas *all) {
    json_t *members = json_array();
    for (const char *const *name = of_kind->object_types; *name; name++) {
        const char *title = object_classes[object_type_named(*name)].schema.title;
        json_array_append_new(members, json_pack("{ss+}", "$ref", all->prefix, title));
    }
    json_t *keys =
        json_object_get(json_object_get(all->definitions, of_kind->document.title), "properties");
    json_object_set_new(json_object_get(keys, "objects"), "additionalProperties",
                        json_pack("{so}", "oneOf", members));
}

json_t *scene_json_definitions(const char *prefix) {
    const json_schemas all = {json_object(), prefix};
    schema_define_family(scene_family(), &all);
    schema_define_family(object_family(), &all);
    schema_define_family(command_family(), &all);
    for (size_t i = 0; kinds[i]; i++)
        narrow_objects(kinds[i]->schema, &all);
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
