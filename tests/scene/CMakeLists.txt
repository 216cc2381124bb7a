sluice_test(scene_create SOURCES create.c LIBRARIES sluice_sim test_trees)
sluice_test(scene_edit SOURCES edit.c LIBRARIES sluice_sim test_trees Threads::Threads)
sluice_test(scene_load SOURCES load.c LIBRARIES sluice_sim test_trees)
sluice_test(scene_tables SOURCES tables.c LIBRARIES sluice_sim test_trees)
