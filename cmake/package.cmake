# The .deb that `cpack` makes: what is installed, and what cmake/debian_files.cmake adds to it.

set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT Sluice)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "fluid simulation server")
set(CPACK_PACKAGE_DESCRIPTION
  "One process owns a fluid, on a GPU through Vulkan or on native CPU kernels,
and steps it at a fixed rate. Browsers and programs stir it over WebSockets,
watch the same picture, read probes, and are told when a trigger fires.")
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/debian_files.cmake)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# dpkg-shlibdeps sees neither the plugin nor the Vulkan loader, which are loaded at run time.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "adduser, ca-certificates, libwebsockets-evlib-uv")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS libvulkan1)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "mesa-vulkan-drivers | vulkan-icd, nginx, prometheus")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA conffiles postinst prerm postrm)
list(TRANSFORM CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA PREPEND ${PROJECT_SOURCE_DIR}/deploy/debian/)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

include(CPack)
