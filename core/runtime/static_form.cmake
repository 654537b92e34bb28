# One object, in which only the shared library's names are global. A game may then have its own fmt or yaml-cpp.
set(whole ${CMAKE_CURRENT_BINARY_DIR}/waywright.o)
set(archives ${layers} lib_fmt lib_yaml_cpp lib_yaml lib_zstd lib_clipper)
list(REMOVE_ITEM archives ${tools})
list(TRANSFORM archives PREPEND waywright_)
list(TRANSFORM archives REPLACE "(.+)" "$<TARGET_FILE:\\1>" OUTPUT_VARIABLE files)
add_custom_command(OUTPUT ${whole} COMMAND_EXPAND_LISTS VERBATIM
    COMMAND ${CMAKE_COMMAND} -E env LD=${CMAKE_LINKER} NM=${CMAKE_NM} OBJCOPY=${CMAKE_OBJCOPY}
        ${CMAKE_CURRENT_SOURCE_DIR}/merge_objects ${whole} $<TARGET_FILE:waywright_core>
        $<TARGET_OBJECTS:waywright_runtime> --start-group ${files} --end-group
    DEPENDS waywright_core merge_objects)

add_library(waywright_static STATIC ${whole})
add_library(waywright::static ALIAS waywright_static)
target_compile_features(waywright_static INTERFACE cxx_std_17)
target_link_options(waywright_static INTERFACE -pthread)
target_include_directories(waywright_static INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/core/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
set_target_properties(waywright_static PROPERTIES
    OUTPUT_NAME waywright EXPORT_NAME static LINKER_LANGUAGE CXX ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
