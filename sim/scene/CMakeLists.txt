pkg_check_modules(CRYPTO REQUIRED IMPORTED_TARGET GLOBAL libcrypto)
pkg_check_modules(SPNG REQUIRED IMPORTED_TARGET GLOBAL spng)

target_sources(sluice_sim PRIVATE
  abilities.c
  advice.c
  album.c
  asset.c
  asset_files.c
  attachment.c
  edges.c
  edit.c
  kinds.c
  load.c
  mesh.c
  obj.c
  object_table.c
  objects.c
  picture.c
  play.c
  plumbing_table.c
  probe_table.c
  references.c
  scene.c
  scene_schema.c
  scene_table.c
  shape.c
  shape_form.c
  shape_table.c
  sizes.c
  triangulation.c
)
target_link_libraries(sluice_sim PRIVATE PkgConfig::CRYPTO PkgConfig::SPNG)
