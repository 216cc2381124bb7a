// How sockets and libwebsockets are set up, where a client cannot see it.

#include "tests/test.h"

#include <arpa/inet.h>
#include <libwebsockets.h>
#include <netinet/tcp.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "server/net/listener.h"
#include "server/net/server.h"

static const authority any_loopback_port = {"127.0.0.1", 0};

// The linker sends the server's call here. It fails as it does without the libuv plugin.
struct lws_context *__wrap_lws_create_context(const struct lws_context_creation_info *info);
struct lws_context *__wrap_lws_create_context(const struct lws_context_creation_info *info) {
    char folder[PATH_MAX];
    assert_string_equal(getcwd(folder, sizeof folder), "/");
    assert_null(info->extensions); // With one, viewers could not share a frame's bytes.
    assert_true(info->protocols[0].tx_packet_size >= 16 << 20); // Else a frame takes many sends.
    return NULL;
}

static void the_plugin_is_not_sought_in_the_current_folder_and_its_absence_is_named(void **state) {
    (void)state;
    char before[PATH_MAX];
    char after[PATH_MAX];
    assert_non_null(getcwd(before, sizeof before));
    fault f;
    assert_null(server_create(&(server_options){.policy.listen = any_loopback_port}, &f));
    assert_non_null(strstr(f.message, "libwebsockets-evlib-uv"));
    assert_string_equal(getcwd(after, sizeof after), before);
}

// A listener with one client waiting.
typedef struct doorstep {
    uv_loop_t loop;
    listener listener;
    int client;
    int accepted;
} doorstep;

static void keep_accepted(void *context, int accepted) {
    ((doorstep *)context)->accepted = accepted;
}

static void doorstep_open(doorstep *d) {
    *d = (doorstep){.listener = {.take = keep_accepted, .context = d}, .accepted = -1};
    fault f;
    assert_int_equal(uv_loop_init(&d->loop), 0);
    assert_true(listener_open(&d->listener, &d->loop, &any_loopback_port, &f));
    struct sockaddr_in address;
    assert_int_equal(uv_ip4_addr("127.0.0.1", d->listener.bound.port, &address), 0);
    d->client = socket(AF_INET, SOCK_STREAM, 0);
    assert_int_equal(connect(d->client, (struct sockaddr *)&address, sizeof address), 0);
}

static void doorstep_turn(doorstep *d) {
    listener_resume(&d->listener);
    uv_run(&d->loop, UV_RUN_ONCE);
}

static void doorstep_close(doorstep *d) {
    close(d->accepted);
    close(d->client);
    listener_close(&d->listener);
    uv_run(&d->loop, UV_RUN_DEFAULT);
    assert_int_equal(uv_loop_close(&d->loop), 0);
}

static int tcp_option(int descriptor, int name) {
    int value = 0;
    socklen_t size = sizeof value;
    assert_int_equal(getsockopt(descriptor, IPPROTO_TCP, name, &value, &size), 0);
    return value;
}

static void a_clients_socket_sends_at_once_and_holds_few_stale_bytes(void **state) {
    (void)state;
    doorstep d;
    doorstep_open(&d);
    doorstep_turn(&d);
    assert_true(tcp_option(d.accepted, TCP_NODELAY));
    assert_int_equal(tcp_option(d.accepted, TCP_NOTSENT_LOWAT), 16 << 10);
    doorstep_close(&d);
}

static void without_descriptors_the_listener_waits_and_does_not_spin(void **state) {
    (void)state;
    doorstep d;
    doorstep_open(&d);
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_NOFILE, &usual), 0);
    struct rlimit none = {.rlim_cur = 0, .rlim_max = usual.rlim_max};
    assert_int_equal(setrlimit(RLIMIT_NOFILE, &none), 0);
    doorstep_turn(&d);
    assert_int_equal(setrlimit(RLIMIT_NOFILE, &usual), 0);
    assert_int_equal(d.accepted, -1);
    assert_false(uv_loop_alive(&d.loop));

    doorstep_turn(&d);
    assert_true(d.accepted >= 0);
    doorstep_close(&d);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_plugin_is_not_sought_in_the_current_folder_and_its_absence_is_named),
        cmocka_unit_test(a_clients_socket_sends_at_once_and_holds_few_stale_bytes),
        cmocka_unit_test(without_descriptors_the_listener_waits_and_does_not_spin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
