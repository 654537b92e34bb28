# Tests link these objects beside the layers; a game links the shared library, which hides the layers.
add_library(waywright_runtime OBJECT)
waywright_sources(waywright_runtime FOLDERS ${CMAKE_CURRENT_SOURCE_DIR})
waywright_forbid_includes(waywright_runtime "Q|app/|widgets/|core/(debugger|project|exchange)/")
target_include_directories(waywright_runtime PUBLIC ${PROJECT_SOURCE_DIR}/core/include)
target_compile_definitions(waywright_runtime PUBLIC WAYWRIGHT_BUILDS_RUNTIME)
target_link_libraries(waywright_runtime PUBLIC waywright_link)
set_target_properties(waywright_runtime PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

add_library(waywright_core SHARED)
add_library(waywright::core ALIAS waywright_core)
target_link_libraries(waywright_core PRIVATE waywright_runtime)
target_compile_features(waywright_core INTERFACE cxx_std_17)
target_include_directories(waywright_core INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/core/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
set_target_properties(waywright_core PROPERTIES
    OUTPUT_NAME waywright EXPORT_NAME core VERSION ${PROJECT_VERSION} SOVERSION 0
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
if(UNIX AND NOT APPLE)
    set(exported ${CMAKE_CURRENT_SOURCE_DIR}/exported.map)
    target_link_options(waywright_core PRIVATE LINKER:--version-script=${exported})
    set_target_properties(waywright_core PROPERTIES LINK_DEPENDS ${exported})
endif()

include(CMakePackageConfigHelpers)
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/waywright)
write_basic_package_version_file(waywright-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(TARGETS waywright_core EXPORT waywright)
install(EXPORT waywright NAMESPACE waywright:: FILE waywright-targets.cmake DESTINATION ${package})
install(FILES waywright-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/waywright-config-version.cmake DESTINATION ${package})
install(DIRECTORY ../include/waywright TYPE INCLUDE)
