pkg_check_modules(JWT REQUIRED IMPORTED_TARGET GLOBAL libjwt)
pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET GLOBAL libzstd)

add_library(sluice_core STATIC
  access.c
  audience.c
  author.c
  cadence.c
  checkpoint.c
  checkpoint_document.c
  checkpoint_file.c
  digest.c
  edition.c
  egress.c
  event_log.c
  executor.c
  findings.c
  gate.c
  history.c
  hub.c
  intake.c
  journal.c
  memo.c
  message.c
  ops.c
  outbox.c
  pace.c
  parcel.c
  peer.c
  permit.c
  playback.c
  presence.c
  reads.c
  replay_files.c
  reply.c
  report.c
  requests.c
  state.c
  stream/broadcast.c
  stream/budget.c
  stream/channel.c
  stream/compact.c
  stream/encoder.c
  stream/film.c
  stream/judge.c
  stream/ledger.c
  stream/particles.c
  stream/plain.c
  stream/shell.c
  stream/stream.c
  stream/tiers.c
  stream/view.c
  tick.c
  token.c
  watch.c
  world.c
)
target_link_libraries(sluice_core PUBLIC sluice_sim PRIVATE PkgConfig::JWT PkgConfig::ZSTD m)
