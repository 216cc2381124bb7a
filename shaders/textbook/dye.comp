#version 460
#include "shaders/textbook/kernels.h"

BIND(textbook_dye)

#define PASS_OF_CELL dye_pass
#include "shaders/textbook/main.glsl"
