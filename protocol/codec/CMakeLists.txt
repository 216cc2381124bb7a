# The compact codec: a library for the server, and its decoder as WebAssembly for the client.

set(decoding cloud.c coder.c column.c decoder.c series.c shell.c shell_points.c slab.c
  film/frame.c film/mask.c film/predict.c film/projector.c film/residual.c film/sheet.c
  film/symbols.c film/wavelet.c)
# wasm.c is empty here, but clang-tidy takes its flags from this list.
add_library(sluice_codec STATIC ${decoding} tracker.c film/shot.c wasm.c)
target_compile_options(sluice_codec PRIVATE -fopenmp-simd)

find_program(CLANG NAMES clang clang-14 REQUIRED)
file(GLOB headers CONFIGURE_DEPENDS *.h film/*.h)
set(exports decoder_create decoder_inbox decoder_read_column decoder_read_positions
  projector_create projector_read_band projector_read_head)
list(TRANSFORM exports PREPEND -Wl,--export=)

set(wasm ${CMAKE_BINARY_DIR}/decoder.wasm)
add_custom_command(
  OUTPUT ${wasm}
  COMMAND ${CLANG} --target=wasm32 -std=c11 -O3 -flto -mbulk-memory -msimd128 -fopenmp-simd
          -nostdlib -Wall -Wextra
          -I ${PROJECT_SOURCE_DIR} -Wl,--no-entry,--strip-all,--stack-first,-z,stack-size=262144
          ${exports} -o ${wasm} ${decoding} wasm.c
  DEPENDS ${decoding} wasm.c ${headers}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Compiling the decoder to WebAssembly"
  VERBATIM)
add_custom_target(sluice_wasm DEPENDS ${wasm})
