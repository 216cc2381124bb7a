# embed_files(TARGET NAME PATTERN DEPENDENCY...) compiles the files that match the pattern into the
# target, as the `embedded_folder` NAME of server/net/embedded.h. The build runs this same file as a
# script to write the C, whenever a dependency has changed.

if(NOT CMAKE_SCRIPT_MODE_FILE)
  function(embed_files target name pattern)
    set(source ${CMAKE_CURRENT_BINARY_DIR}/${name}.c)
    add_custom_command(
      OUTPUT ${source}
      COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DPATTERN=${pattern} -DSOURCE=${source}
              -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      DEPENDS ${ARGN} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      COMMENT "Embedding ${name}"
      VERBATIM)
    target_sources(${target} PRIVATE ${source})
  endfunction()
  return()
endif()

# The assembler reads each file itself, which is far quicker than compiling it as a string. The
# digests make the source change when a file does.
file(GLOB paths ${PATTERN})
set(index 0)
foreach(path IN LISTS paths)
  file(SIZE ${path} size)
  file(SHA1 ${path} digest)
  cmake_path(GET path FILENAME file_name)
  set(symbol ${NAME}_${index})
  string(APPEND arrays
    "__asm__(\".pushsection .rodata\\n${symbol}: .incbin \\\"${path}\\\"\\n.byte 0\\n.popsection\");\n"
    "extern const char ${symbol}[] __attribute__((visibility(\"hidden\")));\n")
  string(APPEND rows "    {\"${file_name}\", ${symbol}, ${size}, \"${digest}\"},\n")
  math(EXPR index "${index} + 1")
endforeach()

file(WRITE ${SOURCE}
  "#include \"server/net/embedded.h\"\n\n${arrays}\n"
  "static const embedded_file files[] = {\n${rows}};\n\n"
  "const embedded_folder ${NAME} = {files, ${index}};\n")
