include(${PROJECT_SOURCE_DIR}/cmake/embed_files.cmake)

add_subdirectory(core)
add_subdirectory(export)
add_subdirectory(net)
add_subdirectory(store)
add_subdirectory(cluster)
add_subdirectory(cli)

add_executable(sluice main.c)
target_link_libraries(sluice PRIVATE sluice_cli sluice_protocol)
set_target_properties(sluice PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_options(sluice PRIVATE LINKER:--build-id)
