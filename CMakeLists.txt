cmake_minimum_required(VERSION 3.22)
project(sluice VERSION 0.1.0 LANGUAGES C)

option(SLUICE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(SLUICE_SANITIZE_THREADS "Build with ThreadSanitizer" OFF)
option(SLUICE_FUZZ "Instrument for libFuzzer, which needs clang" OFF)
option(SLUICE_WERROR "Treat warnings as errors" OFF)
option(SLUICE_TESTS "Build the tests" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(cmake/compiler.cmake)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET GLOBAL jansson)
pkg_check_modules(UV REQUIRED IMPORTED_TARGET GLOBAL libuv)

add_subdirectory(protocol)
add_subdirectory(sim)
add_subdirectory(web_client)
add_subdirectory(server)

if(SLUICE_TESTS)
  enable_testing()
  add_subdirectory(tools/generate)
  add_subdirectory(tests)
endif()
