find_package(PkgConfig REQUIRED)
pkg_check_modules(Graphviz REQUIRED IMPORTED_TARGET libgvc)

# Qt has deprecated Qt3D, so one small library holds all use of it.
add_library(waywright_scene STATIC)
waywright_sources(waywright_scene FOLDERS map/scene)
target_link_libraries(waywright_scene PUBLIC waywright_voxel Qt6::Gui PRIVATE Qt6::3DCore Qt6::3DRender Qt6::3DExtras)
target_compile_definitions(waywright_scene PUBLIC QT_NO_KEYWORDS)

add_library(waywright_widgets STATIC)
waywright_sources(waywright_widgets FOLDERS debugger document graph map navmesh panels playtest queries search theme timeline viewport worlds
    EXCEPT "/scene/[^/]+$")
waywright_forbid_includes(waywright_widgets "Qt3D|app/")
set_target_properties(waywright_widgets PROPERTIES AUTOMOC ON)
target_link_libraries(waywright_widgets
    PUBLIC waywright::exchange waywright_scene Qt6::Widgets
    PRIVATE Qt6::Svg PkgConfig::Graphviz)

file(GLOB_RECURSE resources CONFIGURE_DEPENDS ../resources/icons/* ../resources/shaders/* ../resources/theme/*
    ../samples/* ../docs/*.md ../docs/images/*)
list(APPEND resources ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md)
list(FILTER resources EXCLUDE REGEX "/samples/game/")
qt_add_resources(waywright_widgets resources PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${resources})
