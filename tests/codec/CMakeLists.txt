add_library(codec_clips STATIC clips.c)
target_link_libraries(codec_clips PUBLIC sluice_protocol PkgConfig::CMOCKA m)

foreach(name film frames refusals)
  sluice_test(codec_${name} SOURCES test_${name}.c LIBRARIES codec_clips)
endforeach()
