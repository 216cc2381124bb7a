#version 460
#include "shaders/textbook/kernels.h"

BIND(textbook_diffuse)

#define PASS_OF_CELL diffuse_pass
#include "shaders/textbook/main.glsl"
