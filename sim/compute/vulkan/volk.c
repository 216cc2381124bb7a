// volk is shipped as source, to be compiled into the program that uses it.
#define VOLK_IMPLEMENTATION
#include <volk.h>
