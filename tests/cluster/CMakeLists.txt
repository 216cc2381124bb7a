add_library(cluster_rig STATIC broker.c party.c)
target_link_libraries(cluster_rig PUBLIC sluice_cluster PkgConfig::CMOCKA PRIVATE PkgConfig::NATS)

foreach(name letters leases logs events)
  sluice_test(cluster_${name} SOURCES test_${name}.c LIBRARIES cluster_rig)
endforeach()
sluice_test(cluster_access SOURCES test_access.c accounts.c LIBRARIES cluster_rig PkgConfig::OPENSSL)
