# The target `sluice_web` leaves the files of SLUICE_WEB_ASSETS in SLUICE_WEB_DIR, for the server to
# embed and to serve at /NAME.
#
# index.html answers both / and /w/WORLD, perhaps behind a proxy's path prefix. So the server
# replaces each `{{root}}` in it with the relative path to its own root: `./` or `../`.
# The page has no inline script or style, and loads nothing but these files. The scripts hold the
# WebAssembly decoder, and the script of the workers that run it. gltf.js holds three.js, and is
# fetched only when a page supplies a model.

set(SLUICE_WEB_DIR ${CMAKE_BINARY_DIR}/web)
set(SLUICE_WEB_ASSETS index.html app.js app.css icon.svg sluice.js views.js gltf.js)
set(SLUICE_WEB_DIR ${SLUICE_WEB_DIR} PARENT_SCOPE)
set(SLUICE_WEB_ASSETS ${SLUICE_WEB_ASSETS} PARENT_SCOPE)

find_program(NPM npm REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.ts *.glsl *.css *.html *.svg)
list(TRANSFORM SLUICE_WEB_ASSETS PREPEND ${SLUICE_WEB_DIR}/ OUTPUT_VARIABLE outputs)
set(esbuild ${PROJECT_SOURCE_DIR}/node_modules/.bin/esbuild
  --bundle --minify --target=es2022 --log-level=warning)
set(worker ${CMAKE_BINARY_DIR}/film-worker.txt)
add_custom_command(
  OUTPUT ${outputs} ${worker}
  COMMAND ${PROJECT_SOURCE_DIR}/scripts/npm-packages
  COMMAND ${esbuild} client/film/worker.ts --outfile=${worker} --format=iife
  COMMAND ${esbuild}
          index=app/index.html app=app/main.ts app=app/style.css icon=app/icon.svg
          sluice=client/index.ts views=views/index.ts gltf=views/figures/gltf.ts
          --outdir=${SLUICE_WEB_DIR} --format=esm
          --loader:.html=copy --loader:.svg=copy --loader:.glsl=text
          --loader:.wasm=base64 --alias:decoder.wasm=${CMAKE_BINARY_DIR}/decoder.wasm
          --alias:film-worker.txt=${worker}
  DEPENDS ${sources} ${PROJECT_SOURCE_DIR}/package-lock.json ${CMAKE_BINARY_DIR}/decoder.wasm
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Bundling the web client"
  VERBATIM)
add_custom_target(sluice_web ALL DEPENDS ${outputs})
add_dependencies(sluice_web sluice_wasm)
