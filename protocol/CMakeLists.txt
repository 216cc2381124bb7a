add_library(sluice_protocol STATIC
  fault.c
  role.c
)
target_link_libraries(sluice_protocol PUBLIC PkgConfig::JANSSON PRIVATE m)
