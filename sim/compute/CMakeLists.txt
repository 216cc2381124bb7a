find_path(VOLK_INCLUDE_DIR volk.c REQUIRED)

set(move_spirv ${CMAKE_CURRENT_BINARY_DIR}/move.spirv.inc)
sluice_shader(common/move ${move_spirv})

add_library(sluice_compute STATIC
  arena.c
  batch.c
  device.c
  slices.c
  store.c
  cpu/cpu.c
  cpu/memory.c
  cpu/team.c
  vulkan/choice.c
  vulkan/instance.c
  vulkan/memory.c
  vulkan/open.c
  vulkan/pipelines.c
  vulkan/submit.c
  vulkan/transfers.c
  vulkan/volk.c
  vulkan/waves.c
  ${move_spirv}
)
target_include_directories(sluice_compute PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(sluice_compute SYSTEM PRIVATE ${VOLK_INCLUDE_DIR})
target_link_libraries(sluice_compute
  PUBLIC sluice_protocol
  PRIVATE PkgConfig::UV Threads::Threads ${CMAKE_DL_LIBS})
