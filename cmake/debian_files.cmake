# CPack runs this on the installed files. It adds the service, and compresses what Debian asks for.

set(deploy ${CMAKE_CURRENT_LIST_DIR}/../deploy)
set(root ${CPACK_TEMPORARY_DIRECTORY})
set(readable OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)
set(executable ${readable} OWNER_EXECUTE GROUP_EXECUTE WORLD_EXECUTE)

file(COPY ${deploy}/sluice.service DESTINATION ${root}/usr/lib/systemd/system
     FILE_PERMISSIONS ${readable})
file(COPY ${deploy}/debian/sluice-service DESTINATION ${root}/usr/bin FILE_PERMISSIONS ${executable})
# The settings may come to hold a secret.
file(COPY ${deploy}/debian/default/sluice DESTINATION ${root}/etc/default
     FILE_PERMISSIONS OWNER_READ OWNER_WRITE)

set(man ${root}/usr/share/man/man1)
set(doc ${root}/usr/share/doc/sluice)
file(COPY_FILE ${doc}/CHANGELOG.md ${doc}/changelog)
execute_process(COMMAND gzip -9n ${man}/sluice.1 ${doc}/changelog COMMAND_ERROR_IS_FATAL ANY)
file(CREATE_LINK sluice.1.gz ${man}/sluice-service.1.gz SYMBOLIC)
execute_process(COMMAND chmod -R a+rX,go-w ${root}/usr COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND chmod 755 ${root}/etc ${root}/etc/default COMMAND_ERROR_IS_FATAL ANY)
