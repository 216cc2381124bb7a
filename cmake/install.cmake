# What `cmake --install` puts under its prefix. The manual keeps the repository's layout, for its links.

include(GNUInstallDirs)

install(TARGETS sluice)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs deploy scenes TYPE DOC PATTERN debian EXCLUDE)

set(manual ${PROJECT_BINARY_DIR}/sluice.1)
install(CODE "file(REMOVE \"${manual}\")
              execute_process(COMMAND \"$<TARGET_FILE:sluice>\" --man OUTPUT_FILE \"${manual}\"
                              COMMAND_ERROR_IS_FATAL ANY)")
install(FILES ${manual} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

# The web client inside the binary bundles these packages, whose licences must go with it.
file(READ package.json manifest)
string(JSON count LENGTH "${manifest}" dependencies)
foreach(number RANGE 1 ${count})
  math(EXPR index "${number} - 1")
  string(JSON package MEMBER "${manifest}" dependencies ${index})
  cmake_path(GET package FILENAME name)
  install(FILES node_modules/${package}/LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR}/bundled
          RENAME ${name}.txt)
endforeach()
