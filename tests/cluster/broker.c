#include "tests/cluster/broker.h"

#include <arpa/inet.h>
#include <ftw.h>
#include <nats/nats.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "protocol/byte_buffer.h"
#include "protocol/fault.h"
#include "tests/test.h"

enum {
    PATIENCE_MS = 30000,
    PAUSE_MS = 5,
};

static struct sockaddr_in loopback(int port) {
    return (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
}

static int find_free_port(void) {
    int probe = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    struct sockaddr_in address = loopback(0);
    socklen_t size = sizeof address;
    assert_int_equal(bind(probe, (struct sockaddr *)&address, size), 0);
    assert_int_equal(getsockname(probe, (struct sockaddr *)&address, &size), 0);
    close(probe);
    return ntohs(address.sin_port);
}

static bool is_listening(int port) {
    int probe = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    struct sockaddr_in address = loopback(port);
    bool is_open = connect(probe, (struct sockaddr *)&address, sizeof address) == 0;
    close(probe);
    return is_open;
}

broker *broker_create(void) {
    broker *b = allocate(1, sizeof *b);
    *b = (broker){.port = find_free_port(), .folder = "/tmp/sluice-nats-XXXXXX"};
    assert_non_null(mkdtemp(b->folder));
    snprintf(b->url, sizeof b->url, "nats://127.0.0.1:%d", b->port);
    return b;
}

void broker_write_file(const broker *b, const char *name, const char *text) {
    char path[128];
    snprintf(path, sizeof path, "%s/%s", b->folder, name);
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs(text, file);
    fclose(file);
}

void broker_start(broker *b, const char *settings) {
    byte_buffer text = {0};
    byte_buffer_print(&text, "listen: 127.0.0.1:%d\nlog_file: log\n%s", b->port, settings);
    broker_write_file(b, "nats.conf", text.data);
    byte_buffer_clear(&text);

    b->process = fork();
    assert_true(b->process >= 0);
    if (b->process == 0) {
        char *arguments[] = {"nats-server", "-c", "nats.conf", NULL};
        if (prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && chdir(b->folder) == 0) {
            execvp(arguments[0], arguments);
            execv("/usr/sbin/nats-server", arguments);
        }
        _exit(1);
    }
    for (int waited_ms = 0; !is_listening(b->port); waited_ms += PAUSE_MS) {
        if (waited_ms > PATIENCE_MS || waitpid(b->process, NULL, WNOHANG) != 0)
            fail_msg("nats-server did not start; scripts/packages installs it");
        nats_Sleep(PAUSE_MS);
    }
}

void broker_kill(broker *b) {
    if (b->process <= 0)
        return;
    kill(b->process, SIGKILL);
    waitpid(b->process, NULL, 0);
    b->process = 0;
}

void broker_freeze(broker *b) {
    kill(b->process, SIGSTOP);
    waitpid(b->process, NULL, WUNTRACED);
}

void broker_thaw(broker *b) {
    kill(b->process, SIGCONT);
    waitpid(b->process, NULL, WCONTINUED);
}

static int remove_file(const char *path, const struct stat *about, int kind, struct FTW *place) {
    (void)about;
    (void)kind;
    (void)place;
    return remove(path);
}

void broker_destroy(broker *b) {
    broker_kill(b);
    nftw(b->folder, remove_file, 16, FTW_DEPTH | FTW_PHYS);
    free(b);
}

json_t *broker_ask(const broker *b, const char *subject, const char *body) {
    natsConnection *connection;
    natsMsg *reply;
    assert_int_equal(natsConnection_ConnectTo(&connection, b->url), NATS_OK);
    assert_int_equal(natsConnection_RequestString(&reply, connection, subject, body, PATIENCE_MS),
                     NATS_OK);
    json_t *answer = json_loads(natsMsg_GetData(reply), 0, NULL);
    natsMsg_Destroy(reply);
    natsConnection_Destroy(connection);
    return answer;
}

static json_t *ask_of_stream(const broker *b, const char *verb, const char *stream,
                             const char *body) {
    char subject[128];
    snprintf(subject, sizeof subject, "$JS.API.STREAM.%s.%s", verb, stream);
    json_t *answer = broker_ask(b, subject, body);
    assert_null(json_object_get(answer, "error"));
    return answer;
}

void broker_change(const broker *b, const char *verb, const char *stream, const char *body) {
    json_decref(ask_of_stream(b, verb, stream, body));
}

json_int_t broker_measure(const broker *b, const char *stream, const char *figure) {
    json_t *info = ask_of_stream(b, "INFO", stream, "");
    json_int_t value;
    assert_int_equal(json_unpack(info, "{s:{s:I}}", "state", figure, &value), 0);
    json_decref(info);
    return value;
}

int broker_set_up(void **state) {
    *state = broker_create();
    broker_start(*state, WITH_JETSTREAM "max_payload: 65536");
    return 0;
}

int broker_tear_down(void **state) {
    broker_destroy(*state);
    return 0;
}
