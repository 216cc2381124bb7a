sluice_test(export_colours SOURCES test_colours.c LIBRARIES sluice_export)
