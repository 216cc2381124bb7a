// A front's errand, from when it comes to a node until it is answered.
#pragma once

#include "server/core/node/branch.h"
#include "server/core/node/node.h"

// Passes an inquiry on to the examiner, once the node is ready for it.
void question_take(branch *b, const letter *l);

question *question_begin(branch *b, const letter *l);
// For a command's reply.
responder question_responder(question *q);
// Answers that nothing was done, since the world is not here.
void question_deflect(question *q);
