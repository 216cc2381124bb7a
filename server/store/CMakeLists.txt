pkg_check_modules(SQLITE REQUIRED IMPORTED_TARGET GLOBAL sqlite3)

add_library(sluice_store STATIC blob_folder.c database.c folder_store.c)
target_link_libraries(sluice_store PUBLIC sluice_protocol PRIVATE PkgConfig::SQLITE)
