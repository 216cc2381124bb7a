# embed_files(TARGET NAME FILE...) compiles the files into the target, as the `embedded_folder` NAME
# of server/net/embedded.h. The build runs this same file as a script to write the C.

if(NOT CMAKE_SCRIPT_MODE_FILE)
  function(embed_files target name)
    set(source ${CMAKE_CURRENT_BINARY_DIR}/${name}.c)
    add_custom_command(
      OUTPUT ${source}
      COMMAND ${CMAKE_COMMAND} -DNAME=${name} "-DFILES=${ARGN}" -DSOURCE=${source}
              -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      DEPENDS ${ARGN} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      COMMENT "Embedding ${name}"
      VERBATIM)
    target_sources(${target} PRIVATE ${source})
  endfunction()
  return()
endif()

set(index 0)
foreach(path IN LISTS FILES)
  file(READ ${path} hex HEX)
  file(SIZE ${path} size)
  file(SHA1 ${path} digest)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  cmake_path(GET path FILENAME file_name)
  string(APPEND arrays "static const char file_${index}[] = \"${escaped}\";\n")
  string(APPEND rows "    {\"${file_name}\", file_${index}, ${size}, \"${digest}\"},\n")
  math(EXPR index "${index} + 1")
endforeach()

file(WRITE ${SOURCE}
  "#include \"server/net/embedded.h\"\n\n${arrays}\n"
  "static const embedded_file files[] = {\n${rows}};\n\n"
  "const embedded_folder ${NAME} = {files, ${index}};\n")
