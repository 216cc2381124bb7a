// A NATS operator with its accounts and users, made afresh for a test.
#pragma once

#include "tests/cluster/broker.h"

// Its folder gets right.creds, and wrong.creds, which is of an account that it does not know.
void accounts_start_broker(broker *b);
