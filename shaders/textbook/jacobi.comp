#version 460
#include "shaders/textbook/kernels.h"

BIND(textbook_jacobi)

#define PASS_OF_CELL jacobi_pass
#include "shaders/textbook/main.glsl"
