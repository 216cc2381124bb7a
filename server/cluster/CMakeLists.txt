pkg_check_modules(NATS REQUIRED IMPORTED_TARGET GLOBAL libnats)

add_library(sluice_cluster STATIC
  blobs.c
  chain.c
  chores.c
  claims.c
  commits.c
  connection.c
  contents.c
  directory.c
  entries.c
  exports.c
  feed.c
  inbox.c
  jetstream.c
  layout.c
  lease.c
  monitor.c
  nats_cluster.c
  news.c
  outbox.c
  postings.c
  tenure.c
)
target_link_libraries(sluice_cluster
  PUBLIC sluice_protocol
  PRIVATE PkgConfig::NATS PkgConfig::OPENSSL PkgConfig::ZSTD Threads::Threads m)
