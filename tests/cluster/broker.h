// A nats-server on loopback, with a folder of its own. It never outlives the test.
#pragma once

#include <jansson.h>
#include <sys/types.h>

typedef struct broker {
    pid_t process;
    int port;
    char url[64];
    char folder[64];
} broker;

broker *broker_create(void);
// Returns once it listens. The settings are those of a configuration file, with paths in the
// folder.
void broker_start(broker *b, const char *settings);
void broker_kill(broker *b);
// Both return once it has happened.
void broker_freeze(broker *b);
void broker_thaw(broker *b);
void broker_destroy(broker *b);

void broker_write_file(const broker *b, const char *name, const char *text);
// A request on a connection of its own, and the answer.
json_t *broker_ask(const broker *b, const char *subject, const char *body);
// A request to `$JS.API.STREAM.VERB.STREAM` that must succeed.
void broker_change(const broker *b, const char *verb, const char *stream, const char *body);
// A member of a stream's `state`, such as "messages".
json_int_t broker_measure(const broker *b, const char *stream, const char *figure);

#define WITH_JETSTREAM "jetstream { store_dir: store }\n"

// For cmocka. The state is a broker with JetStream, whose messages hold 64 KiB.
int broker_set_up(void **state);
int broker_tear_down(void **state);
#define BROKER_TEST(test) cmocka_unit_test_setup_teardown(test, broker_set_up, broker_tear_down)
