pkg_check_modules(JWT REQUIRED IMPORTED_TARGET GLOBAL libjwt)
pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET GLOBAL libzstd)

add_library(sluice_core STATIC
  access.c
  executor.c
  npy.c
  token.c
)
target_link_libraries(sluice_core PUBLIC sluice_protocol PRIVATE PkgConfig::JWT PkgConfig::ZSTD m)
