# cmake -DGLSLC=... -DROOT=... -DSOURCE=x.comp -DSPIRV=x.spirv.inc -P compile_shader.cmake
#
# A kernel indexes its buffers by name, as C does. In GLSL a buffer that is reached by its address
# is a block, whose array is a member. So between preprocessing and compiling, `name[` becomes
# `name_block(name_address()).items[` for each buffer that BIND has declared.

set(flags --target-env=vulkan1.2 -Werror)
execute_process(
  COMMAND ${GLSLC} ${flags} -DGLSL -I ${ROOT} -E -MD -MF ${SPIRV}.d -MT ${SPIRV} ${SOURCE}
  OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)

string(FIND "${text}" "uniform runs_block" bound_at)
if(bound_at GREATER -1)
  string(SUBSTRING "${text}" 0 ${bound_at} declarations)
  string(SUBSTRING "${text}" ${bound_at} -1 body)
  string(REGEX MATCHALL "buffer [a-z0-9_]+_block" blocks "${body}")
  list(TRANSFORM blocks REPLACE "buffer (.*)_block" "\\1")
  string(REGEX REPLACE "\\. +" "." body "${body}")
  # Spaces keep a match from taking the bracket that the next one needs, as in `a[a[i]]`.
  string(REPLACE "[" "[ " body "${body}")
  foreach(name IN LISTS blocks)
    string(REGEX REPLACE "([^.A-Za-z0-9_])${name} *\\["
                         "\\1${name}_block(${name}_address()).items[" body "${body}")
  endforeach()
  set(text "${declarations}${body}")
endif()

file(WRITE ${SPIRV}.comp "${text}")
execute_process(COMMAND ${GLSLC} ${flags} -O -mfmt=c -o ${SPIRV} ${SPIRV}.comp
                COMMAND_ERROR_IS_FATAL ANY)
