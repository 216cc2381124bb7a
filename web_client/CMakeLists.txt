# The target `sluice_web` fills SLUICE_WEB_DIR, and then touches SLUICE_WEB_STAMP.
#
# A page may be behind a proxy's path prefix. So the server replaces each `{{root}}` in it with the
# relative path to its own root. No page has an inline script or style, or loads anything but these
# files.

set(SLUICE_WEB_DIR ${CMAKE_BINARY_DIR}/web PARENT_SCOPE)
set(stamp ${CMAKE_BINARY_DIR}/web.stamp)
set(SLUICE_WEB_STAMP ${stamp} PARENT_SCOPE)

find_program(NPM npm REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.ts *.glsl *.css *.html *.svg *.webp)
set(bundler ${PROJECT_SOURCE_DIR}/scripts/bundle-web.js)
add_custom_command(
  OUTPUT ${stamp}
  COMMAND ${PROJECT_SOURCE_DIR}/scripts/npm-packages
  COMMAND node ${bundler} ${CMAKE_BINARY_DIR}
  COMMAND ${CMAKE_COMMAND} -E touch ${stamp}
  DEPENDS ${sources} ${bundler} ${PROJECT_SOURCE_DIR}/package-lock.json
          ${CMAKE_BINARY_DIR}/decoder.wasm
  COMMENT "Bundling the web client"
  VERBATIM)
add_custom_target(sluice_web ALL DEPENDS ${stamp})
add_dependencies(sluice_web sluice_wasm)
