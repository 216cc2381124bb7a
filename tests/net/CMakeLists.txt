sluice_test(address SOURCES test_address.c LIBRARIES sluice_net)
sluice_test(admission SOURCES test_admission.c LIBRARIES sluice_net)
sluice_test(sockets SOURCES test_sockets.c LIBRARIES sluice_net PkgConfig::UV)
target_link_options(test_sockets PRIVATE -Wl,--wrap=lws_create_context)
