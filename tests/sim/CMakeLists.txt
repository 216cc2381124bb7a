add_library(sim_worlds STATIC liquids.c mazes.c swarms.c worlds.c)
target_link_libraries(sim_worlds PUBLIC sluice_sim PkgConfig::CMOCKA m)

foreach(name film grid_strokes liquid_supply pipes_flow probes state swarm_particles)
  sluice_test(sim_${name} SOURCES test_${name}.c LIBRARIES sim_worlds)
endforeach()

foreach(name grid_dye grid_edges grid_extremes grid_flow grid_moving grid_walls liquid_corners
    liquid_flow liquid_solids swarm_flocks)
  sluice_test(sim_${name} SOURCES test_${name}.c LIBRARIES sim_worlds LABELS physics)
endforeach()

foreach(name pipes_maps pipes_networks)
  sluice_test(sim_${name} SOURCES test_${name}.c LIBRARIES sim_worlds test_scenes)
endforeach()

target_link_libraries(test_sim_swarm_flocks PRIVATE test_scenes)
target_link_libraries(test_sim_grid_walls PRIVATE test_scenes)

sluice_test(sim_kernels SOURCES test_kernels.c twin.c LIBRARIES sim_worlds sluice_compute)
sluice_test(sim_interludes SOURCES test_interludes.c LIBRARIES sim_worlds LABELS physics)
sluice_test(sim_together SOURCES test_together.c LIBRARIES sim_worlds)
# Drivers and layers are unloaded before they have freed all that they hold.
set_tests_properties(sim_kernels sim_interludes sim_together PROPERTIES
  ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
