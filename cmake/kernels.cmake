# sluice_kernels(TARGET PATH...)
#
# Compiles each shaders/PATH.comp to SPIR-V, and adds to the target one generated source
# that holds them all and defines `all_kernels`. A kernel is named after its folder and file.

find_program(GLSLC glslc REQUIRED)

function(sluice_kernels target)
  set(declarations "")
  set(entries "")
  set(index 0)
  foreach(path IN LISTS ARGN)
    string(REGEX MATCH "[^/]+/[^/]+$" name ${path})
    string(REPLACE "/" "_" name ${name})
    set(source ${PROJECT_SOURCE_DIR}/shaders/${path}.comp)
    set(spirv ${CMAKE_CURRENT_BINARY_DIR}/${name}.spirv.inc)
    add_custom_command(
      OUTPUT ${spirv}
      COMMAND ${GLSLC} --target-env=vulkan1.2 -O -Werror -DGLSL -I ${PROJECT_SOURCE_DIR} -mfmt=c
              -MD -MF ${spirv}.d -o ${spirv} ${source}
      DEPENDS ${source}
      DEPFILE ${spirv}.d
      COMMENT "Compiling shader ${path}"
      VERBATIM)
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
