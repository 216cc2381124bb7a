pkg_check_modules(NATS REQUIRED IMPORTED_TARGET GLOBAL libnats)

add_library(sluice_cluster STATIC
  blobs.c
  chain.c
  chores.c
  commits.c
  connection.c
  contents.c
  directory.c
  entries.c
  exports.c
  inbox.c
  jetstream.c
  layout.c
  lease.c
  monitor.c
  names.c
  nats_cluster.c
  news.c
  postings.c
  publisher.c
  tail.c
  tenure.c
)
target_link_libraries(sluice_cluster
  PUBLIC sluice_protocol
  PRIVATE PkgConfig::NATS PkgConfig::OPENSSL PkgConfig::ZSTD Threads::Threads m)
