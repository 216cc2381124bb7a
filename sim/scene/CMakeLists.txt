target_sources(sluice_sim PRIVATE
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
