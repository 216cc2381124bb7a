#include "server/net/openapi.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "protocol/schema_json.h"
#include "server/net/routes.h"
#include "sim/scene/scene_schema.h"

#define SCHEMAS "#/components/schemas/"

static json_t *reference(const char *title) {
    return json_pack("{s:s+}", "$ref", SCHEMAS, title);
}

static json_t *failure_schema(void) {
    json_t *codes = json_array();
#define X(name, code, http)                                                                        \
    if (STATUS_##name != STATUS_OK)                                                                \
        json_array_append_new(codes, json_string(code));
    STATUS_LIST(X)
#undef X
    json_t *error =
        json_pack("{s:s, s:[s, s], s:{s:{s:o}, s:{s:s}}}", "type", "object", "required", "code",
                  "message", "properties", "code", "enum", codes, "message", "type", "string");
    return json_pack("{s:s, s:[s, s], s:{s:{s:b}, s:o}}", "type", "object", "required", "ok",
                     "error", "properties", "ok", "const", false, "error", error);
}

// Takes the schema.
static json_t *content(const char *type, json_t *described) {
    return json_pack("{s:{s:o}}", type, "schema", described);
}

static void add_path_parameters(const char *path, json_t *parameters) {
    for (const char *brace = strchr(path, '{'); brace; brace = strchr(brace + 1, '{'))
        json_array_append_new(parameters, json_pack("{s:s%, s:s, s:b, s:{s:s}}", "name", brace + 1,
                                                    strcspn(brace + 1, "}"), "in", "path",
                                                    "required", true, "schema", "type", "string"));
}

static void add_query_parameters(const schema *query, json_t *parameters) {
    json_schemas unused = {json_object(), SCHEMAS};
    json_t *map = schema_to_json(query, &unused);
    const char *name;
    json_t *value;
    json_object_foreach(json_object_get(map, "properties"), name, value) {
        json_array_append_new(
            parameters, json_pack("{s:s, s:s, s:O}", "name", name, "in", "query", "schema", value));
    }
    json_decref(map);
    json_decref(unused.definitions);
}

static json_t *describe_responses(const route *r) {
    json_t *responses = json_object();
    json_t *success = json_pack("{s:s}", "description", "Done");
    if (!r->is_websocket)
        json_object_set_new(
            success, "content",
            r->content_type ? json_pack("{s:{}}", r->content_type)
                            : content("application/json", json_pack("{s:s}", "type", "object")));
    if (r->other_content_type)
        json_object_set_new(json_object_get(success, "content"), r->other_content_type,
                            json_object());
    if (r->body == BODY_SCENE)
        json_object_set(responses, "201", success);
    json_object_set_new(responses, r->is_websocket ? "101" : "200", success);
    json_object_set_new(responses, "default",
                        json_pack("{s:s, s:o}", "description", "Refused, with the cause", "content",
                                  content("application/json", reference("Failure"))));
    return responses;
}

// The `content` of a route's request, or NULL.
static json_t *describe_body(const route *r) {
    if (r->body == BODY_COMMANDS)
        return content("application/json",
                       json_pack("{s:s, s:o}", "type", "array", "items", reference("Command")));
    if (r->body != BODY_SCENE)
        return NULL;
    json_t *types = content("application/json", reference("Scene"));
    json_object_update_new(types, content("application/yaml", reference("Scene")));
    return types;
}

// Takes the body, which may be NULL.
static void add_operation(json_t *paths, const route *r, json_t *body) {
    json_t *parameters = json_array();
    add_path_parameters(r->pattern, parameters);
    if (r->query)
        add_query_parameters(r->query, parameters);
    json_t *operation =
        json_pack("{s:s, s:s, s:o, s:o}", "operationId", r->operation, "summary", r->summary,
                  "parameters", parameters, "responses", describe_responses(r));
    if (body)
        json_object_set_new(operation, "requestBody", json_pack("{s:o}", "content", body));
    if (r->access == ACCESS_PUBLIC)
        json_object_set_new(operation, "security", json_array());

    char method[16] = "";
    for (size_t i = 0; r->method[i]; i++)
        method[i] = (char)tolower((unsigned char)r->method[i]);
    if (!json_object_get(paths, r->pattern))
        json_object_set_new(paths, r->pattern, json_object());
    json_object_set_new(json_object_get(paths, r->pattern), method, operation);
}

// Each op gets a path of its own, since each has its own arguments.
static void add_op_operations(json_t *paths, const route *general) {
    for (int op = 0; op < OP_COUNT; op++) {
        const command_type *type = &command_types[op];
        char pattern[ROUTE_NAME_SIZE];
        int prefix_length = (int)(strrchr(general->pattern, '{') - general->pattern);
        snprintf(pattern, sizeof pattern, "%.*s%s", prefix_length, general->pattern,
                 command_names[op]);

        route particular = *general;
        particular.pattern = pattern;
        particular.operation = command_names[op];
        particular.summary = type->arguments.help;
        add_operation(paths, &particular,
                      content("application/json", scene_json_arguments(op, SCHEMAS)));
    }
}

static json_t *describe_components(void) {
    json_t *schemas = scene_json_definitions(SCHEMAS);
    json_object_set_new(schemas, "Failure", failure_schema());
    json_t *header = json_pack("{s:s, s:s}", "type", "http", "scheme", "bearer");
    json_t *query = json_pack("{s:s, s:s, s:s}", "type", "apiKey", "in", "query", "name", "token");
    return json_pack("{s:o, s:{s:o, s:o}}", "schemas", schemas, "securitySchemes", "header", header,
                     "query", query);
}

json_t *openapi_document(const web_url *public_url) {
    json_t *paths = json_object();
    for (size_t i = 0; i < route_count; i++) {
        const route *r = &route_table[i];
        if (r->body == BODY_ARGUMENTS)
            add_op_operations(paths, r);
        else if (r->operation)
            add_operation(paths, r, describe_body(r));
    }
    json_t *document = json_pack("{s:s, s:{s:s, s:s}}", "openapi", "3.1.0", "info", "title",
                                 "Sluice", "version", SLUICE_VERSION);
    if (public_url->text[0])
        json_object_set_new(document, "servers", json_pack("[{s:s}]", "url", public_url->text));
    json_object_set_new(document, "security", json_pack("[{s:[]}, {s:[]}, {}]", "header", "query"));
    json_object_set_new(document, "paths", paths);
    json_object_set_new(document, "components", describe_components());
    return document;
}
