# With SLUICE_FUZZ each target is linked to libFuzzer. Otherwise it is a test, run on its seeds.

add_library(fuzz_worlds STATIC fuzz.c)
target_link_libraries(fuzz_worlds PUBLIC sluice_core m)

foreach(name checkpoint codec mesh messages scene)
  add_executable(fuzz_${name} ${name}.c)
  target_link_libraries(fuzz_${name} PRIVATE fuzz_worlds)
  if(SLUICE_FUZZ)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    target_sources(fuzz_${name} PRIVATE seeded.c)
    file(GLOB seeds CONFIGURE_DEPENDS seeds/${name}/*)
    add_test(NAME fuzz_${name} COMMAND fuzz_${name} ${seeds})
    set_tests_properties(fuzz_${name} PROPERTIES TIMEOUT 300)
  endif()
endforeach()
