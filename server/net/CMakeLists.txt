pkg_check_modules(WEBSOCKETS REQUIRED IMPORTED_TARGET GLOBAL libwebsockets)
pkg_check_modules(CURL REQUIRED IMPORTED_TARGET GLOBAL libcurl>=7.87)
pkg_check_modules(OPENSSL REQUIRED IMPORTED_TARGET GLOBAL openssl)

add_library(sluice_net STATIC
  address.c
  admission.c
  backstage.c
  connection.c
  courier.c
  downloads.c
  exchange.c
  file_routes.c
  follower.c
  forwarding.c
  gallery.c
  hangups.c
  listener.c
  lobby_routes.c
  log.c
  member.c
  metrics_route.c
  occupancy.c
  openapi.c
  public_routes.c
  random_text.c
  remote.c
  replay_routes.c
  request.c
  response.c
  routes.c
  server.c
  service.c
  session.c
  session_routes.c
  system_time.c
  thumbnail_route.c
  tls.c
  transport.c
  webhook_key.c
  webhooks.c
  workers.c
  world_routes.c
)
target_link_libraries(sluice_net
  PUBLIC sluice_core
  PRIVATE sluice_export PkgConfig::CURL PkgConfig::OPENSSL PkgConfig::UV PkgConfig::WEBSOCKETS
    Threads::Threads m)

file(GLOB scenes CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scenes/*.yaml)
embed_files(sluice_net builtin_scenes ${PROJECT_SOURCE_DIR}/scenes/*.yaml ${scenes})
embed_files(sluice_net web_assets ${SLUICE_WEB_DIR}/* ${SLUICE_WEB_STAMP})
add_dependencies(sluice_net sluice_web)
