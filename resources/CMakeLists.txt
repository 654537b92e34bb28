# What is installed beside the programs and the library, and the Debian package of it all.
set(data ${CMAKE_INSTALL_DATADIR}/waywright)
set(manual ${CMAKE_INSTALL_DATADIR}/doc/waywright)

install(DIRECTORY schemas DESTINATION ${data})
install(DIRECTORY ../samples DESTINATION ${data} PATTERN build EXCLUDE PATTERN ".*" EXCLUDE)
install(DIRECTORY ../docs DESTINATION ${manual})
install(FILES ../README.md ../CHANGELOG.md DESTINATION ${manual})
if(WAYWRIGHT_CLI)
    install(FILES desktop/waywright.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()
if(NOT WAYWRIGHT_EDITOR)
    return()
endif()

install(FILES desktop/waywright-editor.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES desktop/waywright-editor.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES icons/waywright.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)

set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_NAME waywright)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "level editor and AI debugger for game designers")
set(CPACK_PACKAGE_DESCRIPTION "\
Waywright builds voxel levels, planets and side views, wires NPC behaviors as
node graphs, steps through path searches, and rewinds a run to say why an NPC
did what it did.

This package has the editor, the command line, the library that games link,
sample projects, JSON Schemas and the manual.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_SOURCE_DIR}/desktop/triggers)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

# What is loaded at run time, which dpkg-shlibdeps cannot see.
set(loaded
    libqt6gui6          # Qt's X11 platform and JPEG plugins
    libqt6svg6          # its plugins for SVG icons
    libqt63drender6     # Qt3D's OpenGL renderer
    libgvc6             # Graphviz's dot layout
    libgl1-mesa-dri     # OpenGL drivers, the software one among them
    fonts-dejavu-core
    hicolor-icon-theme)
list(JOIN loaded ", " CPACK_DEBIAN_PACKAGE_DEPENDS)

set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_SOURCE_DIR}/desktop/debian_maintainer.cmake)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/desktop/debian_files.cmake)
set(CPACK_OUTPUT_CONFIG_FILE ${PROJECT_BINARY_DIR}/CPackConfig.cmake)
include(CPack)
