// A client's address, behind any proxies.

#include "server/net/remote.h"
#include "tests/test.h"

static ip_range range_of(const char *text) {
    ip_range range;
    assert_true(ip_range_parse(text, "--trusted-proxy", &range, &(fault){0}));
    return range;
}

static void a_range_is_an_address_and_a_length_that_suits_it(void **state) {
    (void)state;
    static const char *const bad[] = {"",       "localhost",   "10.0.0/8",    "10.0.0.0/",
                                      "::/129", "10.0.0.0/33", "10.0.0.0/-1", "10.0.0.0/8 "};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_false(ip_range_parse(bad[i], "--trusted-proxy", &(ip_range){0}, &(fault){0}));
}

static void the_client_is_the_last_hop_that_is_not_a_trusted_proxy(void **state) {
    (void)state;
    static const struct {
        const char *peer;
        const char *forwarded_for;
        const char *client;
    } cases[] = {
        {"192.0.2.9", "192.0.2.1", "192.0.2.9"},
        {"10.16.0.0", "192.0.2.1", "10.16.0.0"},
        {"10.15.255.255", "192.0.2.1", "192.0.2.1"},
        {"10.0.0.1", NULL, "10.0.0.1"},
        {"10.0.0.1", "10.0.0.7, 192.0.2.1,10.0.0.2 ", "192.0.2.1"},
        {"10.0.0.1", "192.0.2.1, unknown", "10.0.0.1"},
        {"10.0.0.1", "192.0.2.1:4711", "192.0.2.1"},
        {"::ffff:10.0.0.1", "::ffff:192.0.2.1", "192.0.2.1"},
        {"fd12::1", "2001:db8:1:2:3:4:5:6", "2001:db8:1:2::"},
        {"fd12::1", "[2001:db8:1:2::9]:4711", "2001:db8:1:2::"},
    };
    const ip_range ranges[] = {range_of("10.0.0.0/12"), range_of("fd00::/8")};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ip_address client = remote_behind(&(proxy_list){ranges, COUNT_OF(ranges)},
                                          range_of(cases[i].peer).first, cases[i].forwarded_for);
        assert_string_equal(remote_name_of(&client).text, cases[i].client);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_range_is_an_address_and_a_length_that_suits_it),
        cmocka_unit_test(the_client_is_the_last_hop_that_is_not_a_trusted_proxy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
