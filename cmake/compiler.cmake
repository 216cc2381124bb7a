# Flags that every C file of the project is built with.

include_directories(${PROJECT_SOURCE_DIR})
add_compile_definitions(_GNU_SOURCE SLUICE_VERSION="${PROJECT_VERSION}")
add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wvla)

if(SLUICE_WERROR)
  add_compile_options(-Werror)
endif()

if(SLUICE_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -fno-omit-frame-pointer -O1)
  add_link_options(${sanitizers})
endif()

if(SLUICE_SANITIZE_THREADS)
  add_compile_options(-fsanitize=thread -g1 -O1)
  add_link_options(-fsanitize=thread)
endif()

if(SLUICE_FUZZ)
  add_compile_options(-g -fsanitize=fuzzer-no-link -Wno-pass-failed)
endif()
