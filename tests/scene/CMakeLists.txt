add_library(test_scenes STATIC pngs.c scenes.c)
target_link_libraries(test_scenes PUBLIC sluice_sim test_trees PkgConfig::CMOCKA PkgConfig::SPNG)

foreach(name create images liquid load meshes pictures probes shapes swarm tables)
  sluice_test(scene_${name} SOURCES ${name}.c LIBRARIES test_scenes)
endforeach()
sluice_test(scene_edit SOURCES edit.c LIBRARIES sluice_sim test_trees Threads::Threads)
