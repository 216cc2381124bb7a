#version 460
#include "shaders/textbook/kernels.h"

BIND(textbook_advect)

#define PASS_OF_CELL advect_pass
#include "shaders/textbook/main.glsl"
