add_library(sluice_net STATIC
  address.c
  random_text.c
)
target_link_libraries(sluice_net PUBLIC sluice_core)
