include(${PROJECT_SOURCE_DIR}/cmake/kernels.cmake)
pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET libxxhash)

add_subdirectory(compute)

set(native_kernels
  grid/cpu/advect.c
  grid/cpu/conjugate.c
  grid/cpu/dye.c
  grid/cpu/force.c
  grid/cpu/ghosts.c
  grid/cpu/multigrid.c
  grid/cpu/reading.c
  grid/cpu/regions.c
  grid/cpu/relax.c
  grid/cpu/settle.c
  grid/cpu/viscosity.c
  grid/cpu/walls.c
  probe/cpu/probe.c
  textbook/cpu/passes.c
)
# Neither errno nor floating-point traps are used, and heeding them stops loops from vectorising.
set_source_files_properties(${native_kernels} PROPERTIES
  COMPILE_OPTIONS "-fopenmp-simd;-fno-math-errno;-fno-trapping-math")

add_library(sluice_sim STATIC
  course.c
  figures.c
  outlines.c
  reading.c
  sim.c
  stage.c
  state.c
  strokes.c
  tick.c
  grid/brushes.c
  grid/fields.c
  grid/ghosts.c
  grid/grid.c
  grid/grid_kind.c
  grid/grid_schema.c
  grid/loads.c
  grid/momentum.c
  grid/projection.c
  grid/solids.c
  grid/transport.c
  grid/viscosity.c
  grid/walls.c
  probe/patches.c
  probe/probes.c
  probe/quantiser.c
  textbook/textbook.c
  ${native_kernels}
)
target_link_libraries(sluice_sim PUBLIC sluice_protocol PRIVATE sluice_compute PkgConfig::XXHASH m)

add_subdirectory(scene)

sluice_kernels(sluice_sim
  grid/dye/balance
  grid/dye/carry
  grid/dye/diffuse
  grid/dye/escape
  grid/dye/settle
  grid/dye/sweep
  grid/flow/correct
  grid/flow/curl
  grid/flow/force
  grid/flow/kick
  grid/flow/predict
  grid/ghosts/mirror
  grid/ghosts/wrap
  grid/pressure/aim
  grid/pressure/begin
  grid/pressure/coarsen
  grid/pressure/extend
  grid/pressure/judge
  grid/pressure/measure
  grid/pressure/relax
  grid/pressure/restrict
  grid/pressure/summit
  grid/pressure/update
  grid/pressure/weigh
  grid/reading/derive
  grid/reading/load
  grid/regions/level
  grid/regions/mean
  grid/regions/sum
  grid/viscosity/finish
  grid/viscosity/prepare
  grid/viscosity/sweep
  grid/walls/border
  grid/walls/clear
  grid/walls/count
  grid/walls/cut
  grid/walls/join
  grid/walls/label
  grid/walls/measure
  grid/walls/number
  grid/walls/plant
  grid/walls/refine
  grid/walls/span
  probe/measure
  probe/peak
  probe/quantise
  probe/scale
  textbook/advect
  textbook/diffuse
  textbook/dye
  textbook/force
  textbook/jacobi
  textbook/project
)
