add_library(test_trees STATIC trees.c)
target_link_libraries(test_trees PUBLIC sluice_protocol PkgConfig::CMOCKA)

sluice_test(protocol_commands SOURCES commands.c LIBRARIES test_trees)
sluice_test(protocol_document SOURCES document.c LIBRARIES test_trees)
sluice_test(protocol_text SOURCES text.c LIBRARIES test_trees)
sluice_test(protocol_wire SOURCES wire.c LIBRARIES test_trees)
sluice_test(protocol_msgpack_suite SOURCES msgpack_suite.c LIBRARIES test_trees)
