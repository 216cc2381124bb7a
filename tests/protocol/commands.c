#include "protocol/query.h"
#include "tests/protocol/trees.h"

#include "protocol/commands.h"

// The caller releases the command.
static command parse(const char *text) {
    command c;
    fault f;
    if (!command_parse(tree_of(text), NULL, &c, &f))
        fail_msg("%s", f.message);
    return c;
}

static void release(const command *c) {
    json_decref((json_t *)c->message);
}

static fault refusal(const char *text) {
    json_t *message = tree_of(text);
    fault f;
    assert_false(command_parse(message, NULL, &(command){0}, &f));
    json_decref(message);
    return f;
}

static void arguments_arrive_typed(void **state) {
    (void)state;
    command c = parse("{'op': 'force', 'id': 7, 'key': 'k', 'at': [1, 0.5], 'to': [2, 3], "
                      "'radius': 1, 'velocity': [-4, 5], 'pull': -6, 'seconds': 0.25}");
    const stroke_args *s = &c.stroke;
    assert_int_equal(c.op, OP_FORCE);
    assert_tree(c.id, "7");
    assert_string_equal(c.key, "k");
    assert_true(s->at[0] == 1 && s->at[1] == 0.5 && s->at[2] == 0);
    assert_true(s->has_to && s->to[0] == 2 && s->to[1] == 3);
    assert_true(s->radius == 1 && s->velocity[0] == -4 && s->pull == -6 && s->seconds == 0.25);
    release(&c);

    c = parse("{'op': 'sample', 'at': [[1, 2], [3, 4.5]], 'measure': 'velocity.y'}");
    double point[3];
    sample_args_point(&c.sample, 1, point);
    assert_true(point[0] == 3 && point[1] == 4.5 && point[2] == 0);
    assert_int_equal(c.sample.measure, MEASURE_VELOCITY_Y);
    release(&c);
}

static void null_is_an_absent_argument(void **state) {
    (void)state;
    command c = parse("{'op': 'dye', 'at': [1, 2], 'dye': [1, 0, 0], 'to': null, 'radius': null, "
                      "'id': null}");
    assert_true(!c.id && !c.stroke.has_to && c.stroke.to[1] == 2 && c.stroke.radius == 0.05);
    release(&c);
    c = parse("{'op': 'cursor', 'at': null}");
    assert_false(c.cursor.has_at);
    release(&c);
}

static void an_integer_may_be_written_with_a_point(void **state) {
    (void)state;
    command c = parse("{'op': 'step', 'ticks': 2.0}");
    assert_int_equal(c.step.ticks, 2);
    release(&c);
}

static void setting_a_section_needs_admin(void **state) {
    (void)state;
    command c = parse("{'op': 'set', 'name': 'a', 'values': {}, 'params': null}");
    assert_int_equal(c.role, ROLE_PLAY);
    release(&c);
    c = parse("{'op': 'set', 'look': {}}");
    assert_int_equal(c.role, ROLE_ADMIN);
    release(&c);
}

static void a_refusal_names_the_key_the_range_and_the_likely_word(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"{'op': 'valve', 'name': 'a', 'opening': 2}",
         "opening: must be a number from 0 to 1, not 2"},
        {"{'op': 'valve', 'name': 'a', 'opening': '1'}", "leave out the quotes"},
        {"{'op': 'valve', 'name': 'a', 'opening': true}", "not true"},
        {"{'op': 'valve', 'name': 'a', 'opening': '0,5'}", "not a comma"},
        {"{'op': 'valve', 'name': 'a', 'openign': 1}", "did you mean 'opening'?"},
        {"{'op': 'valve', 'name': 'a'}", "opening: missing; it must be a number from 0 to 1"},
        {"{'op': 'valve', 'name': 'a b', 'opening': 1}", "name: must be a name"},
        {"{'op': 'valve', 'name': 1, 'opening': 1}", "put it in quotes"},
        {"{'op': 'valev'}", "unknown op 'valev'; did you mean 'valve'?"},
        {"{'op': 3}", "op: must be 'force', 'dye'"},
        {"{'OP': 'pause'}", "OP: unknown key; did you mean 'op'?"},
        {"{}", "op: missing"},
        {"7", "expected a map, not 7"},
        {"{'op': 'pause', 'ticks': 1}", "the keys here are op, id, key"},
        {"{'op': 'pause', 'id': []}", "id: must be a number, or text"},
        {"{'op': 'step', 'ticks': 1.9}", "an integer from 1 to 1000000, not 1.9"},
        {"{'op': 'step', 'ticks': 1e300}", "not 1e+300"},
        {"{'op': 'cursor', 'at': [1]}", "at: must be a list of 2 or 3 numbers"},
        {"{'op': 'cursor', 'at': [0, 5, 1, 5]}", "not a comma"},
        {"{'op': 'cursor', 'at': [1, null]}", "at[1]: must be a number"},
        {"{'op': 'force', 'at': [1, 1]}", "needs 'velocity' or 'pull'"},
        {"{'op': 'dye', 'at': [1, 1], 'dye': [0, -1, 0]}",
         "dye[1]: must be a number from 0 to 1000"},
        {"{'op': 'sample', 'at': [], 'measure': 'sped'}", "did you mean 'speed'?"},
        {"{'op': 'remove'}", "needs one of 'name' or 'owner'"},
        {"{'op': 'remove', 'name': 'a', 'owner': 'b'}", "takes only one of"},
        {"{'op': 'set', 'name': 'a'}", "set takes either"},
        {"{'op': 'set', 'name': 'a', 'values': {}, 'play': {}}", "set takes either"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        fault f = refusal(cases[i][0]);
        assert_fault(&f, STATUS_INVALID_ARGUMENT, cases[i][1]);
    }
    fault f = refusal("{'op': 'sample', 'at': [[0, 0], [0, 1e9]]}");
    assert_string_equal(f.path, "at[1][1]");
}

static json_t *read_subscription_query(const char *texts, fault *f) {
    json_t *query = tree_of(texts);
    json_t *arguments = query_read(&command_types[OP_SUBSCRIBE].arguments, query, f);
    json_decref(query);
    return arguments;
}

static void a_query_gives_the_same_subscription(void **state) {
    (void)state;
    fault f;
    json_t *message =
        read_subscription_query("{'op': ['subscribe'], 'after': ['0'], "
                                "'fields': ['dye,velocity', 'solid'], 'summary': ['0.5']}",
                                &f);
    command c;
    assert_true(command_parse(message, NULL, &c, &f));
    assert_tree(c.subscribe.fields, "['dye', 'velocity', 'solid']");
    assert_true(c.subscribe.has_after && c.subscribe.summary == 0.5 && c.subscribe.rate == 30);
    json_decref(message);
}

static void a_bad_query_is_refused(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"{'feilds': ['dye']}", "did you mean 'fields'?"},
        {"{'op': ['reset']}", "op: must be 'subscribe'"},
        {"{'rate': ['nan']}", "rate: must be a number"},
        {"{'rate': ['1', '5']}", "rate: is given twice"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        fault f;
        assert_null(read_subscription_query(cases[i][0], &f));
        assert_fault(&f, STATUS_INVALID_ARGUMENT, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arguments_arrive_typed),
        cmocka_unit_test(null_is_an_absent_argument),
        cmocka_unit_test(an_integer_may_be_written_with_a_point),
        cmocka_unit_test(setting_a_section_needs_admin),
        cmocka_unit_test(a_refusal_names_the_key_the_range_and_the_likely_word),
        cmocka_unit_test(a_query_gives_the_same_subscription),
        cmocka_unit_test(a_bad_query_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
