#include "tests/test.h"

#include "server/net/address.h"

static void a_listen_address_is_a_host_and_a_port(void **state) {
    (void)state;
    static const struct {
        const char *text;
        const char *host;
        int port;
        bool is_loopback;
        const char *url;
    } cases[] = {
        {"127.0.0.1:8080", "127.0.0.1", 8080, true, "http://127.0.0.1:8080"},
        {"127.8.0.1:80", "127.8.0.1", 80, true, "http://127.8.0.1"},
        {"LocalHost:0", "localhost", 0, true, "http://localhost:0"},
        {"[::1]:65535", "::1", 65535, true, "http://[::1]:65535"},
        {"0.0.0.0:1", "0.0.0.0", 1, false, "http://127.0.0.1:1"},
        {"[::]:1", "::", 1, false, "http://[::1]:1"},
        {"127.0.0.1.example:1", "127.0.0.1.example", 1, false, "http://127.0.0.1.example:1"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        authority parsed;
        fault f;
        assert_true(authority_parse_listen(cases[i].text, &parsed, &f));
        assert_string_equal(parsed.host, cases[i].host);
        assert_int_equal(parsed.port, cases[i].port);
        assert_int_equal(host_is_loopback(parsed.host), cases[i].is_loopback);
        web_url url = web_url_of_listener(&parsed, false);
        assert_string_equal(url.text, cases[i].url);
    }
}

static void a_listen_address_never_falls_back_to_every_interface(void **state) {
    (void)state;
    static const char *const texts[] = {
        "",    ":8080", "8080",   "a:",    "a:-1",   "a:65536", "a:1x",  "a:99999999999",
        "::1", "[::1",  "[::1]1", "[]:80", "[a]:80", "a b:80",  "a:1:2", "http://a:80",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        authority parsed;
        fault f;
        if (authority_parse_listen(texts[i], &parsed, &f))
            fail_msg("took \"%s\"", texts[i]);
    }
}

static void a_url_gives_the_origin_that_a_browser_would_send(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"HTTPS://Game.Example:443/", "https://game.example", "https://game.example"},
        {"http://game.example:443", "http://game.example:443", "http://game.example:443"},
        {"http://[::1]:80/A/b//", "http://[::1]", "http://[::1]/A/b"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        web_url url;
        fault f;
        assert_true(web_url_parse(cases[i][0], "--origin", &url, &f));
        assert_string_equal(url.origin, cases[i][1]);
        assert_string_equal(url.text, cases[i][2]);
    }
}

static void a_url_holds_nothing_that_could_break_a_header_or_a_link(void **state) {
    (void)state;
    static const char *const texts[] = {
        "game.example", "ws://a",     "http://",    "http://a;b",   "http://u@a",
        "http://a?b",   "http://a/#", "http://a/ ", "http://a\r\n", "http://*.example",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        web_url url;
        fault f;
        if (web_url_parse(texts[i], "--origin", &url, &f))
            fail_msg("took \"%s\"", texts[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_listen_address_is_a_host_and_a_port),
        cmocka_unit_test(a_listen_address_never_falls_back_to_every_interface),
        cmocka_unit_test(a_url_gives_the_origin_that_a_browser_would_send),
        cmocka_unit_test(a_url_holds_nothing_that_could_break_a_header_or_a_link),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
