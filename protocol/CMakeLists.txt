pkg_check_modules(YAML REQUIRED IMPORTED_TARGET GLOBAL yaml-0.1)
# Version 6 renamed the package.
pkg_search_module(MSGPACK REQUIRED IMPORTED_TARGET GLOBAL msgpack-c msgpack)

add_subdirectory(codec)

add_library(sluice_protocol STATIC
  byte_buffer.c
  command_table.c
  commands.c
  document.c
  fault.c
  quantities.c
  query.c
  read_json.c
  read_msgpack.c
  read_yaml.c
  readers.c
  role.c
  schema.c
  schema_errors.c
  schema_json.c
  text.c
  tree.c
  wire.c
)
target_link_libraries(sluice_protocol
  PUBLIC sluice_codec PkgConfig::JANSSON
  PRIVATE PkgConfig::MSGPACK PkgConfig::YAML m
)
