pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET GLOBAL libzstd)

add_library(sluice_core STATIC
  executor.c
  npy.c
)
target_link_libraries(sluice_core PUBLIC sluice_protocol PRIVATE PkgConfig::ZSTD m)
