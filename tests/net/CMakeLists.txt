sluice_test(address SOURCES test_address.c LIBRARIES sluice_net)
sluice_test(admission SOURCES test_admission.c LIBRARIES sluice_net)
