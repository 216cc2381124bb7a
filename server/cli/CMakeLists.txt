add_library(sluice_cli STATIC
  bench.c
  bench/bare_writes.c
  bench/client.c
  bench/clip.c
  bench/codec.c
  bench/crowd.c
  bench/fanout.c
  bench/grid.c
  bench/guests.c
  bench/latency.c
  bench/liquid.c
  bench/neighbors.c
  bench/pipes.c
  bench/players.c
  bench/probes.c
  bench/proxy.c
  bench/scorer.c
  bench/slosh.c
  bench/stopwatch.c
  bench/storage.c
  bench/stream.c
  bench/surface_gap.c
  bench/swarm.c
  bench/swarm_clips.c
  bench/trial.c
  bench/venue.c
  bench/x264.c
  build_id.c
  check.c
  command_file.c
  data_folder.c
  devices.c
  flags.c
  folders.c
  link.c
  run.c
  run_folder.c
  run_output.c
  run_probes.c
  run_progress.c
  run_signals.c
  scene_argument.c
  secret.c
  serve.c
  subcommand.c
  token.c
  webhook.c
  whole_file.c
)
target_link_libraries(sluice_cli PRIVATE sluice_net sluice_store sluice_export sluice_core PkgConfig::UV m)

file(GLOB scenes CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scenes/*.yaml)
embed_files(sluice_cli builtin_scenes ${scenes})
