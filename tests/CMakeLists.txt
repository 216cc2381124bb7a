pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET GLOBAL cmocka)

# sluice_test(NAME SOURCES file... LIBRARIES target... [LABELS label...])
# The label `physics` marks long cases, which run on the optimised build only.
function(sluice_test name)
  cmake_parse_arguments(TEST "" "" "SOURCES;LIBRARIES;LABELS" ${ARGN})
  add_executable(test_${name} ${TEST_SOURCES})
  target_link_libraries(test_${name} PRIVATE ${TEST_LIBRARIES} PkgConfig::CMOCKA m)
  add_test(NAME ${name} COMMAND test_${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES TIMEOUT 300 LABELS "${TEST_LABELS}")
endfunction()

add_subdirectory(protocol)

add_subdirectory(codec)

add_subdirectory(scene)

add_subdirectory(sim)

add_subdirectory(core)

add_subdirectory(export)

add_subdirectory(net)

add_subdirectory(cluster)

add_subdirectory(fuzz)
