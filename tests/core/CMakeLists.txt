add_library(core_rig STATIC remote.c rig.c)
target_link_libraries(core_rig
  PUBLIC sluice_core PkgConfig::CMOCKA
  PRIVATE PkgConfig::MSGPACK PkgConfig::ZSTD m
)

foreach(name commands films liquid_streams liquid objects peers permissions quotas replay stored
    streams swarm_streams tiers triggers worlds)
  sluice_test(core_${name} SOURCES test_${name}.c LIBRARIES core_rig)
endforeach()

target_link_options(test_core_objects PRIVATE LINKER:--wrap=sim_last_report)

sluice_test(core_images SOURCES test_images.c LIBRARIES core_rig test_scenes)
target_link_options(test_core_images PRIVATE LINKER:--wrap=picture_decode)

sluice_test(core_failures SOURCES test_failures.c LIBRARIES core_rig)
target_link_options(test_core_failures PRIVATE
  LINKER:--wrap=sim_create,--wrap=sim_step,--wrap=sim_last_report
)

add_library(core_vault STATIC fake_store.c vault.c)
target_link_libraries(core_vault PUBLIC core_rig)
foreach(name bulletins durability outage pipes recovery swarm travel)
  sluice_test(core_${name} SOURCES test_${name}.c LIBRARIES core_vault)
endforeach()
target_link_options(test_core_recovery PRIVATE LINKER:--wrap=sim_last_report)

foreach(name failovers inquiries relays)
  sluice_test(core_${name} SOURCES fake_cluster.c test_${name}.c LIBRARIES core_vault m)
endforeach()

sluice_test(core_simulation LIBRARIES core_vault SOURCES
  simulation/actor.c simulation/chronicle.c simulation/test_simulation.c simulation/weather.c
)
target_link_options(test_core_simulation PRIVATE LINKER:--wrap=sim_step)
