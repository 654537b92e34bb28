cmake_minimum_required(VERSION 3.25)
project(Waywright VERSION 0.1.0 LANGUAGES CXX)

# A game that takes this as a subproject gets only the library, unless it asks for more.
option(WAYWRIGHT_CLI "Build the command line, which needs CLI11 and the importers' libraries" ${PROJECT_IS_TOP_LEVEL})
option(WAYWRIGHT_EDITOR "Build the editor, which needs Qt 6 and Qt3D, and the command line" ${PROJECT_IS_TOP_LEVEL})
option(WAYWRIGHT_TESTS "Build the tests and benchmarks, and the command line" ${PROJECT_IS_TOP_LEVEL})
option(WAYWRIGHT_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)
if(WAYWRIGHT_EDITOR OR WAYWRIGHT_TESTS)
    set(WAYWRIGHT_CLI ON)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF) # moc need not wait for the libraries below.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

find_program(CCACHE ccache)
if(CCACHE AND PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

include(GNUInstallDirs)

# Gives `target` the project's options and the sources under FOLDERS, but none that matches EXCEPT.
# Each folder compiles as one unit, so that Qt's headers are parsed once a folder and not once a file.
function(waywright_sources target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "EXCEPT" "FOLDERS")
    foreach(folder IN LISTS arg_FOLDERS)
        file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
        if(arg_EXCEPT)
            list(FILTER files EXCLUDE REGEX "${arg_EXCEPT}")
        endif()
        target_sources(${target} PRIVATE ${files})
        foreach(file IN LISTS files)
            cmake_path(GET file PARENT_PATH group)
            cmake_path(GET group FILENAME group)
            set_source_files_properties(${file} PROPERTIES UNITY_GROUP ${group})
        endforeach()
    endforeach()
    set_target_properties(${target} PROPERTIES
        UNITY_BUILD ON UNITY_BUILD_MODE GROUP COMPILE_WARNING_AS_ERROR ${WAYWRIGHT_WARNINGS_AS_ERRORS})
    target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /fp:precise /utf-8)
    else()
        # Fused multiply-add would make a run depend on the compiler's choices.
        target_compile_options(${target} PRIVATE -ffp-contract=off
            -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wnon-virtual-dtor
            -Woverloaded-virtual -Wno-missing-field-initializers -ffile-prefix-map=${PROJECT_SOURCE_DIR}=.)
    endif()
    # GCC 12 reports an overlap that does not exist in `"text" + std::string` (GCC bug 105329),
    # and takes the .cpp files of a folder's unit for headers.
    target_compile_options(${target} PRIVATE "$<$<CXX_COMPILER_ID:GNU>:-Wno-restrict;-Wno-subobject-linkage>")
endfunction()

# Stops the configuration if a source of `target` includes a header that matches `pattern`.
function(waywright_forbid_includes target pattern)
    get_target_property(files ${target} SOURCES)
    list(FILTER files INCLUDE REGEX "\\.(cpp|h)$")
    foreach(file IN LISTS files)
        file(STRINGS ${file} crossing REGEX "^#include [<\"](${pattern})")
        if(crossing)
            message(SEND_ERROR "${file}: ${crossing} crosses a layer; see docs/architecture.md")
        endif()
    endforeach()
endfunction()

add_subdirectory(core)
if(WAYWRIGHT_EDITOR)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Svg 3DCore 3DRender 3DExtras)
    add_subdirectory(widgets)
endif()
if(WAYWRIGHT_CLI)
    add_subdirectory(app)
endif()
if(PROJECT_IS_TOP_LEVEL)
    add_subdirectory(resources)
endif()
if(WAYWRIGHT_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
