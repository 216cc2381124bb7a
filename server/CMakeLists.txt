include(${PROJECT_SOURCE_DIR}/cmake/embed_files.cmake)

add_subdirectory(core)
add_subdirectory(net)
add_subdirectory(cli)
