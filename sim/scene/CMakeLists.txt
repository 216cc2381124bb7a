add_library(sluice_scene STATIC
  ../grid/grid_kind.c
  ../grid/grid_schema.c
  advice.c
  edit.c
  kinds.c
  load.c
  object_table.c
  objects.c
  play.c
  scene.c
  scene_schema.c
  scene_table.c
)
target_link_libraries(sluice_scene PUBLIC sluice_protocol PRIVATE m)
