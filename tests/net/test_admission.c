// What the tests against a real server cannot reach: a listener beyond loopback, and the clock.

#include "tests/test.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "server/net/admission.h"

static access_policy public_policy(void) {
    static const char secret[] = "a secret for tests that is long enough";
    access_policy policy = {.anonymous = ROLE_VIEW, .listen = {"0.0.0.0", 8080}};
    fault f;
    assert_true(token_secret_set(&policy.secret, secret, strlen(secret), "the test", &f));
    return policy;
}

static bool admits(const access_policy *policy, const char *host, const char *origin) {
    visitor admitted;
    fault f;
    return admission_identify(policy, &(credentials){.host = host, .origin = origin}, 0, &admitted,
                              &f);
}

static void a_public_listener_knows_its_addresses_and_its_machines_name(void **state) {
    (void)state;
    access_policy policy = public_policy();
    char machine[HOST_SIZE] = "";
    assert_int_equal(gethostname(machine, sizeof machine - 1), 0);
    assert_true(admits(&policy, machine, NULL));
    assert_true(admits(&policy, "192.0.2.1:8080", "http://192.0.2.1:8080"));
    assert_true(admits(&policy, "[2001:db8::1]:8080", "http://[2001:db8::1]:8080"));

    assert_false(admits(&policy, "evil.example:8080", NULL));
    assert_false(admits(&policy, "192.0.2.1:8080", "http://192.0.2.2:8080"));
    // That page is on the visitor's machine, and not on ours.
    assert_false(admits(&policy, "192.0.2.1:8080", "http://localhost:8080"));

    policy.is_loopback = true;
    assert_false(admits(&policy, "192.0.2.1:8080", NULL));
}

static void a_token_ends_at_the_instant_of_its_expiry(void **state) {
    (void)state;
    access_policy policy = public_policy();
    char *token = token_issue(&policy.secret, &(caller){.role = ROLE_PLAY, .expiry_utc = 1000});
    credentials presented = {.query_token = token};
    visitor admitted;
    fault f;
    assert_true(admission_identify(&policy, &presented, 999.999, &admitted, &f));
    assert_int_equal(admitted.caller.role, ROLE_PLAY);
    assert_false(admission_identify(&policy, &presented, 1000, &admitted, &f));
    assert_int_equal(f.status, STATUS_UNAUTHENTICATED);
    free(token);
}

static void no_token_that_was_cut_short_or_altered_passes(void **state) {
    (void)state;
    access_policy policy = public_policy();
    char *token = token_issue(&policy.secret, &(caller){.role = ROLE_PLAY, .expiry_utc = 1000});
    for (size_t i = 0; token[i]; i++) {
        char kept = token[i];
        const char replacements[] = {'\0', '.', '=', '\xff', kept == 'A' ? 'g' : 'A'};
        for (size_t r = 0; r < sizeof replacements; r++) {
            token[i] = replacements[r];
            caller who;
            fault f;
            if (token[i] != kept && token_verify(&policy.secret, token, 0, &who, &f))
                fail_msg("took %s", token);
        }
        token[i] = kept;
    }
    free(token);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_public_listener_knows_its_addresses_and_its_machines_name),
        cmocka_unit_test(a_token_ends_at_the_instant_of_its_expiry),
        cmocka_unit_test(no_token_that_was_cut_short_or_altered_passes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
