add_library(sluice_export STATIC
  colours.c
  csv.c
  discs.c
  formats.c
  npy.c
  png.c
  probe_json.c
  prometheus.c
  thumbnail.c
  vtk.c
)
target_link_libraries(sluice_export PUBLIC sluice_core PRIVATE PkgConfig::SPNG m)
