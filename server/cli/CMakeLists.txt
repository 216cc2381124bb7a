add_library(sluice_cli STATIC
  check.c
  command_file.c
  flags.c
  link.c
  run.c
  run_output.c
  scene_argument.c
  secret.c
  serve.c
  subcommand.c
  token.c
)
target_link_libraries(sluice_cli PRIVATE sluice_net sluice_core m)

file(GLOB scenes CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scenes/*.yaml)
embed_files(sluice_cli builtin_scenes ${scenes})
