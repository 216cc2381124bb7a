add_executable(sluice_generate main.c python.c reference.c typescript.c)
target_link_libraries(sluice_generate PRIVATE sluice_sim)

add_custom_target(generate COMMAND sluice_generate WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
add_test(NAME generated_files_are_current
  COMMAND sluice_generate --check
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
)
