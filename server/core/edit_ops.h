// The ops that edit a scene. Each changes only the transaction's draft, so none needs a `commit`.
#pragma once

#include "server/core/ops.h"

bool stage_valve(transaction *t, action *a, fault *f);
bool stage_put(transaction *t, action *a, fault *f);
bool stage_move(transaction *t, action *a, fault *f);
bool stage_set(transaction *t, action *a, fault *f);
bool stage_remove(transaction *t, action *a, fault *f);
