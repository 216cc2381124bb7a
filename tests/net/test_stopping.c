// Stopping a server whose device is busy. The linker puts the function below in place of a tick.

#include "tests/test.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "server/net/server.h"
#include "sim/scene/load.h"

__typeof__(sim_step) __real_sim_step, __wrap_sim_step;

static bool has_been_released;

static bool is_caught(int number) {
    struct sigaction action;
    CHECK(sigaction(number, NULL, &action) == 0);
    return action.sa_handler != SIG_DFL;
}

// The tick interrupts the server twice, and then lasts until a third signal would end the process.
bool __wrap_sim_step(sim *const *sims, size_t count, fault *f) {
    if (!has_been_released) {
        raise(SIGINT);
        raise(SIGINT);
        for (int polls = 0; polls < 6000 && !has_been_released; polls++) {
            usleep(10000);
            has_been_released = !is_caught(SIGINT) && !is_caught(SIGTERM);
        }
        CHECK(has_been_released);
    }
    return __real_sim_step(sims, count, f);
}

static void a_tick_that_outlasts_the_goodbye_can_be_interrupted(void **state) {
    (void)state;
    const char *text = "{kind: grid, size: [1, 1], cells: [16, 16]}";
    fault f;
    device *d = device_open(&(device_options){.backend = BACKEND_CPU, .threads = 1}, &f);
    server *s =
        server_create(&(server_options){.policy.listen = {"127.0.0.1", 0}, .device = d}, &f);
    assert_non_null(s);
    scene *pond =
        scene_load(&(document_source){"pond", text, strlen(text)}, &(load_options){0}, &f);
    assert_true(server_add_world(s, "pond", pond, 0, ORIGIN_OPERATOR, &f));

    server_run(s);
    server_destroy(s);
    assert_true(has_been_released);
    device_close(d);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tick_that_outlasts_the_goodbye_can_be_interrupted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
