// Rules that hold for every row, so that a new row is tested by being added.
#include "tests/protocol/trees.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "sim/scene/objects.h"
#include "sim/scene/scene_schema.h"

typedef void row_visitor(const schema_row *row);

static void visit_schema(const schema *s, row_visitor *visit) {
    const schema_row *row;
    for (size_t i = 0; (row = schema_row_at(s, i)); i++) {
        visit(row);
        if (row->value->record)
            visit_schema(row->value->record, visit);
    }
}

static void visit_rows(row_visitor *visit) {
    const schema_family families[] = {scene_family(), object_family(), command_family()};
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        for (size_t j = 0; j < families[i].count; j++)
            visit_schema(families[i].members[j], visit);
    }
}

// Takes the reference to `value`.
static bool accepts(const schema_value *expected, json_t *value) {
    bool is_accepted = schema_check(expected, value, NULL, &(fault){0});
    json_decref(value);
    return is_accepted;
}

static void check_bounds(const schema_row *row) {
    const schema_value *value = row->value;
    while (value->item)
        value = value->item;
    if (value->type != VALUE_NUMBER && value->type != VALUE_INTEGER)
        return;
    assert_true(value->min < value->max && value->min > -FLT_MAX && value->max < FLT_MAX);
    assert_true(accepts(value, json_real(value->min)) && accepts(value, json_real(value->max)));
    assert_false(accepts(value, json_real(nextafter(value->min, -INFINITY))));
    assert_false(accepts(value, json_real(nextafter(value->max, INFINITY))));
}

static void every_number_stops_just_past_bounds_that_float32_holds(void **state) {
    (void)state;
    visit_rows(check_bounds);
}

static void check_preset(const schema_row *row) {
    json_t *preset = schema_preset(row);
    if (preset && !accepts(row->value, preset))
        fail_msg("the default of %s is out of its range", row->name);
}

static void every_default_is_valid(void **state) {
    (void)state;
    visit_rows(check_preset);
}

static void assert_tag(const schema *s, const char *key, const char *word) {
    assert_string_equal(s->rows[0].name, key);
    assert_string_equal(s->rows[0].value->choices[0], word);
}

static void the_lists_of_names_agree_with_the_tables(void **state) {
    (void)state;
    for (command_op op = 0; op < OP_COUNT; op++)
        assert_tag(&command_types[op].arguments, "op", command_names[op]);
    for (size_t type = 0; object_type_names[type]; type++)
        assert_tag(&object_classes[type].schema, "type", object_type_names[type]);
}

// Returns how many references the tree holds.
static int check_references(const json_t *tree, const json_t *definitions) {
    const char *target = json_string_value(json_object_get(tree, "$ref"));
    if (target && !json_object_get(definitions, target + strlen("#/$defs/")))
        fail_msg("%s is not defined", target);
    int count = target != NULL;
    const char *key;
    json_t *member;
    TREE_FOR_EACH(tree, key, member) {
        count += check_references(member, definitions);
    }
    for (size_t i = 0; i < json_array_size(tree); i++)
        count += check_references(json_array_get(tree, i), definitions);
    return count;
}

static void every_reference_of_the_json_schema_is_defined(void **state) {
    (void)state;
    json_t *root = scene_json_schema();
    assert_true(check_references(root, json_object_get(root, "$defs")) > OP_COUNT);
    json_decref(root);
}

static void the_json_schema_of_a_route_leaves_out_the_op(void **state) {
    (void)state;
    json_t *valve = scene_json_arguments(OP_VALVE, "#/");
    const json_t *properties = json_object_get(valve, "properties");
    assert_null(json_object_get(properties, "op"));
    assert_tree(json_object_get(valve, "required"), "['name', 'opening']");
    assert_tree(json_object_get(valve, "additionalProperties"), "false");
    assert_tree(json_object_get(json_object_get(properties, "opening"), "maximum"), "1");
    json_decref(valve);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_number_stops_just_past_bounds_that_float32_holds),
        cmocka_unit_test(every_default_is_valid),
        cmocka_unit_test(the_lists_of_names_agree_with_the_tables),
        cmocka_unit_test(every_reference_of_the_json_schema_is_defined),
        cmocka_unit_test(the_json_schema_of_a_route_leaves_out_the_op),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
