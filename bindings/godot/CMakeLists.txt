# Godot itself gives the header of its extension interface, so without one there is no add-on.
set(header ${CMAKE_CURRENT_BINARY_DIR}/gdextension_interface.h)
add_custom_command(OUTPUT ${header} COMMAND ${WAYWRIGHT_GODOT} --headless --quiet --dump-gdextension-interface)

add_library(waywright_godot MODULE ${header})
waywright_sources(waywright_godot FOLDERS native)
target_include_directories(waywright_godot SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(waywright_godot PRIVATE waywright_runtime)
set_target_properties(waywright_godot PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_link_options(waywright_godot PRIVATE LINKER:--exclude-libs,ALL)

install(TARGETS waywright_godot DESTINATION addons/waywright COMPONENT godot EXCLUDE_FROM_ALL)
install(FILES ${PROJECT_BINARY_DIR}/NOTICES.txt DESTINATION addons/waywright COMPONENT godot EXCLUDE_FROM_ALL)
install(DIRECTORY addon/ DESTINATION addons/waywright COMPONENT godot EXCLUDE_FROM_ALL)
