# What `cmake --install` puts under its prefix. The manual keeps the repository's layout, for its links.

include(GNUInstallDirs)

install(TARGETS sluice)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs deploy examples scenes TYPE DOC PATTERN debian EXCLUDE)
install(DIRECTORY clients/csharp DESTINATION ${CMAKE_INSTALL_DOCDIR}/clients)

set(manual ${PROJECT_BINARY_DIR}/sluice.1)
install(CODE "file(REMOVE \"${manual}\")
              execute_process(COMMAND \"$<TARGET_FILE:sluice>\" --man OUTPUT_FILE \"${manual}\"
                              COMMAND_ERROR_IS_FATAL ANY)")
install(FILES ${manual} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

# The web client inside the binary bundles these packages, whose licences must go with it.
set(notices ${CMAKE_INSTALL_DOCDIR}/bundled)
foreach(package @msgpack/msgpack fzstd three uplot uqr)
  cmake_path(GET package FILENAME name)
  install(FILES node_modules/${package}/LICENSE DESTINATION ${notices} RENAME ${name}.txt)
endforeach()

# volk and msgpack-c are linked into it. These are where Debian and Ubuntu keep their notices.
install(FILES /usr/share/doc/libvulkan-volk-dev/copyright DESTINATION ${notices} RENAME volk.txt
        OPTIONAL)
install(FILES /usr/share/doc/libmsgpack-dev/copyright DESTINATION ${notices} RENAME msgpack-c.txt
        OPTIONAL)
