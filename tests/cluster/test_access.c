#include <stdlib.h>
#include <string.h>

#include "tests/cluster/accounts.h"
#include "tests/cluster/party.h"

typedef struct file_path {
    char text[128];
} file_path;

static file_path path_in(const broker *b, const char *name) {
    file_path path;
    snprintf(path.text, sizeof path.text, "%s/%s", b->folder, name);
    return path;
}

static int set_up(void **state) {
    *state = broker_create();
    return 0;
}

static void assert_opens(const nats_options *options) {
    fault f;
    cluster *c = nats_cluster_open(options, &f);
    if (!c)
        fail_msg("%s", f.message);
    nats_cluster_close(c);
}

static void assert_refused(const nats_options *options, status expected, const char *cause) {
    fault f;
    assert_null(nats_cluster_open(options, &f));
    if (f.status != expected || !strcasestr(f.message, cause) || strstr(f.message, "secret"))
        fail_msg("expected %s, not %s: %s", cause, status_code(f.status), f.message);
}

static void bad_options_are_named(void **state) {
    const broker *b = *state;
    const char *urls[] = {"", "http://me:secret@127.0.0.1", "nats://me:secret@", "127.0.0.1:port",
                          "nats://127.0.0.1:70000"};
    for (size_t i = 0; i < COUNT_OF(urls); i++)
        assert_refused(&(nats_options){.urls = urls[i]}, STATUS_INVALID_ARGUMENT, "--nats takes");

    broker_write_file(b, "junk", "junk\n");
    file_path paths[] = {path_in(b, "missing"), path_in(b, "junk")};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        const char *path = paths[i].text;
        assert_refused(&(nats_options){b->url, .authority = path}, STATUS_INVALID_ARGUMENT,
                       "--nats-ca");
        assert_refused(&(nats_options){b->url, .certificate = path, .key = path},
                       STATUS_INVALID_ARGUMENT, "--nats-cert");
    }
    assert_refused(&(nats_options){b->url, .credentials = paths[0].text}, STATUS_INVALID_ARGUMENT,
                   "--nats-creds");
    assert_refused(&(nats_options){b->url, .key = paths[1].text}, STATUS_INVALID_ARGUMENT,
                   "go together");
}

static void an_absent_server_is_named_without_its_secrets(void **state) {
    const broker *b = *state;
    char urls[128], expected[64];
    snprintf(urls, sizeof urls, "nats://secret@127.0.0.1:%d,me:secret@127.0.0.1:%d", b->port,
             b->port);
    snprintf(expected, sizeof expected, "cannot reach NATS at 127.0.0.1:%d", b->port);
    assert_refused(&(nats_options){.urls = urls}, STATUS_UNAVAILABLE, expected);
}

static void a_server_without_jetstream_is_refused(void **state) {
    broker *b = *state;
    broker_start(b, "");
    assert_refused(&(nats_options){.urls = b->url}, STATUS_UNAVAILABLE, "no JetStream");
}

static void a_password_is_checked(void **state) {
    broker *b = *state;
    broker_start(b, WITH_JETSTREAM "authorization { user: me, password: secret }");
    char url[128];
    snprintf(url, sizeof url, "nats://me:secret@127.0.0.1:%d", b->port);
    assert_opens(&(nats_options){.urls = url});
    snprintf(url, sizeof url, "nats://me:secret2@127.0.0.1:%d", b->port);
    assert_refused(&(nats_options){.urls = url}, STATUS_UNAUTHENTICATED, "authorization");
    assert_refused(&(nats_options){.urls = b->url}, STATUS_UNAUTHENTICATED, "authorization");
}

static void the_documented_subjects_are_enough(void **state) {
    broker *b = *state;
    broker_start(b, WITH_JETSTREAM
                 "authorization { users: [{ user: me, password: secret, permissions: {"
                 "publish: ['sluice.v1.>', '$KV.sluice.>', '$JS.API.STREAM.>'],"
                 "subscribe: ['sluice.v1.>', '_INBOX.>'] } }] }");
    char url[128];
    snprintf(url, sizeof url, "nats://me:secret@127.0.0.1:%d", b->port);
    party *p = party_join_as_node(url);
    party_listen(p, "frames");
    assert_int_equal(party_claim(p, "pond"), STATUS_OK);
    COMMIT(p, write_append("pond", LOG_EVENTS, 1, "{}"));
    AWAIT(p, json_array_size(p->events) == 1);
    party_leave(p);
}

static void a_credentials_file_is_checked(void **state) {
    broker *b = *state;
    accounts_start_broker(b);
    broker_write_file(b, "junk.creds", "junk\n");
    assert_opens(&(nats_options){b->url, .credentials = path_in(b, "right.creds").text});
    assert_refused(&(nats_options){b->url, .credentials = path_in(b, "wrong.creds").text},
                   STATUS_UNAUTHENTICATED, "authorization");
    assert_refused(&(nats_options){b->url, .credentials = path_in(b, "junk.creds").text},
                   STATUS_INVALID_ARGUMENT, "--nats-creds");
}

static void make_certificate(const broker *b, const char *name, const char *host) {
    char command[512];
    snprintf(
        command, sizeof command,
        "cd %s && openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 "
        "-subj /CN=%s -addext subjectAltName=%s -out %s.pem -keyout %s.key 2>/dev/null",
        b->folder, name, host, name, name);
    assert_int_equal(system(command), 0);
}

static void both_ends_of_tls_are_checked(void **state) {
    broker *b = *state;
    make_certificate(b, "server", "IP:127.0.0.1");
    make_certificate(b, "client", "DNS:client");
    broker_start(b, WITH_JETSTREAM "tls { cert_file: server.pem, key_file: server.key, "
                                   "ca_file: client.pem, verify: true, timeout: 30 }");
    file_path server = path_in(b, "server.pem"), server_key = path_in(b, "server.key");
    file_path client = path_in(b, "client.pem"), client_key = path_in(b, "client.key");
    nats_options right = {b->url, .authority = server.text, .certificate = client.text,
                          .key = client_key.text};
    assert_opens(&right);

    nats_options wrong = right;
    wrong.authority = client.text;
    assert_refused(&wrong, STATUS_UNAVAILABLE, "certificate");
    wrong.authority = NULL;
    assert_refused(&wrong, STATUS_UNAVAILABLE, "certificate");
    assert_refused(&(nats_options){.urls = b->url}, STATUS_UNAVAILABLE, "certificate");
    assert_refused(&(nats_options){b->url, .authority = server.text}, STATUS_UNAVAILABLE,
                   "certificate");
    wrong = (nats_options){b->url, .authority = server.text, .certificate = server.text,
                           .key = server_key.text};
    assert_refused(&wrong, STATUS_UNAVAILABLE, "certificate");

    broker_kill(b);
    broker_start(b, WITH_JETSTREAM "tls { cert_file: client.pem, key_file: client.key }");
    assert_refused(&(nats_options){b->url, .authority = client.text}, STATUS_UNAVAILABLE,
                   "mismatch");
}

static void a_tls_url_is_never_spoken_to_in_the_clear(void **state) {
    const broker *b = *state;
    char url[64];
    snprintf(url, sizeof url, "tls://127.0.0.1:%d", b->port);
    assert_refused(&(nats_options){.urls = url}, STATUS_UNAVAILABLE, "secure");
}

#define ACCESS_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, broker_tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        ACCESS_TEST(bad_options_are_named),
        ACCESS_TEST(an_absent_server_is_named_without_its_secrets),
        ACCESS_TEST(a_server_without_jetstream_is_refused),
        ACCESS_TEST(a_password_is_checked),
        ACCESS_TEST(the_documented_subjects_are_enough),
        ACCESS_TEST(a_credentials_file_is_checked),
        ACCESS_TEST(both_ends_of_tls_are_checked),
        BROKER_TEST(a_tls_url_is_never_spoken_to_in_the_clear),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
