#version 460
#include "shaders/textbook/kernels.h"

BIND(textbook_force)

#define PASS_OF_CELL force_pass
#include "shaders/textbook/main.glsl"
