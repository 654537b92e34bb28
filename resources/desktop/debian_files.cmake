# Adds to CPack's staged files what Debian asks of a package, and `cmake --install` has no need of.
set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)

string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE ${share}/doc/waywright/changelog "\
waywright (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium

  * Built from the source, whose git history lists the changes.

 -- ${CPACK_DEBIAN_PACKAGE_MAINTAINER}  ${date}
")
file(COPY_FILE ${CMAKE_CURRENT_LIST_DIR}/copyright ${share}/doc/waywright/copyright)
file(MAKE_DIRECTORY ${share}/lintian/overrides)
file(COPY_FILE ${CMAKE_CURRENT_LIST_DIR}/lintian-overrides ${share}/lintian/overrides/waywright)

file(GLOB pages ${share}/man/man1/*.1)
execute_process(COMMAND gzip -9n ${share}/doc/waywright/changelog ${pages} COMMAND_ERROR_IS_FATAL ANY)
# The builder's umask must not reach the users.
execute_process(COMMAND chmod -R u=rwX,go=rX ${CPACK_TEMPORARY_DIRECTORY} COMMAND_ERROR_IS_FATAL ANY)
