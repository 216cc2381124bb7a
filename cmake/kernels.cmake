# sluice_kernels(TARGET PATH...)
#
# Compiles each shaders/PATH.comp to SPIR-V, and adds to the target one generated source
# that holds them all and defines `all_kernels`. A kernel is named after its folder and file.

find_program(GLSLC glslc REQUIRED)

# Compiles shaders/PATH.comp to the initialiser of a C array.
function(sluice_shader path spirv)
  set(source ${PROJECT_SOURCE_DIR}/shaders/${path}.comp)
  set(script ${PROJECT_SOURCE_DIR}/cmake/compile_shader.cmake)
  add_custom_command(
    OUTPUT ${spirv}
    COMMAND ${CMAKE_COMMAND} -DGLSLC=${GLSLC} -DROOT=${PROJECT_SOURCE_DIR} -DSOURCE=${source}
            -DSPIRV=${spirv} -P ${script}
    DEPENDS ${source} ${script}
    DEPFILE ${spirv}.d
    COMMENT "Compiling shader ${path}"
    VERBATIM)
endfunction()

function(sluice_kernels target)
  set(declarations "")
  set(entries "")
  set(index 0)
  foreach(path IN LISTS ARGN)
    string(REGEX MATCH "[^/]+/[^/]+$" name ${path})
    string(REPLACE "/" "_" name ${name})
    set(spirv ${CMAKE_CURRENT_BINARY_DIR}/${name}.spirv.inc)
    sluice_shader(${path} ${spirv})
    list(APPEND compiled ${spirv})

    string(APPEND declarations
      "static const uint32_t ${name}_spirv[] =\n#include \"${name}.spirv.inc\"\n;\n"
      "const shader ${name}_shader = {${index}, ${name}_spirv, sizeof ${name}_spirv};\n"
      "extern const kernel ${name}_kernel;\n\n")
    string(APPEND entries "    &${name}_kernel,\n")
    math(EXPR index "${index} + 1")
  endforeach()

  set(table ${CMAKE_CURRENT_BINARY_DIR}/all_kernels.c)
  file(CONFIGURE OUTPUT ${table} @ONLY CONTENT [[
#include "sim/compute/kernel.h"

@declarations@static const kernel *const kernels[] = {
@entries@};
const kernel_table all_kernels = {kernels, @index@};
]])
  set_source_files_properties(${table} PROPERTIES OBJECT_DEPENDS "${compiled}")
  target_sources(${target} PRIVATE ${table} ${compiled})
endfunction()
