#version 460
#include "shaders/textbook/kernels.h"

BIND(textbook_project)

#define PASS_OF_CELL project_pass
#include "shaders/textbook/main.glsl"
