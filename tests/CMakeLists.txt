find_package(Qt6 6.4 REQUIRED COMPONENTS Test Scxml)
find_package(rapidcheck REQUIRED)
find_package(benchmark REQUIRED)
find_package(Boost REQUIRED)

# Only tests and benchmarks use Recast and Detour, which Debian ships without a CMake package.
find_path(RECAST_INCLUDE_DIR DetourNavMesh.h PATH_SUFFIXES recastnavigation REQUIRED)
foreach(part Recast Detour DetourCrowd)
    find_library(${part}_LIBRARY ${part} REQUIRED)
    add_library(recast::${part} UNKNOWN IMPORTED)
    set_target_properties(recast::${part} PROPERTIES
        IMPORTED_LOCATION ${${part}_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${RECAST_INCLUDE_DIR})
endforeach()

add_library(waywright_test_support STATIC)
waywright_sources(waywright_test_support FOLDERS support)
target_compile_definitions(waywright_test_support PUBLIC QT_NO_KEYWORDS)
target_link_libraries(waywright_test_support PUBLIC waywright::exchange Qt6::Test rapidcheck)
set(test_environment "WAYWRIGHT_SOURCE=${PROJECT_SOURCE_DIR}")

# One executable holds many suites, and CTest runs each on its own: `octree_test.cpp` is the suite `octree`.
function(waywright_suites target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;LAUNCHER")
    add_executable(${target})
    waywright_sources(${target} FOLDERS ${arg_FOLDERS})
    set_target_properties(${target} PROPERTIES AUTOMOC ON)
    target_link_libraries(${target} PRIVATE waywright_test_support)
    get_target_property(files ${target} SOURCES)
    list(FILTER files INCLUDE REGEX "_test\\.cpp$")
    foreach(file IN LISTS files)
        string(REGEX REPLACE ".*/(.*)_test\\.cpp$" "\\1" suite ${file})
        add_test(NAME ${suite} COMMAND ${arg_LAUNCHER} $<TARGET_FILE:${target}> ${suite})
        set_tests_properties(${suite} PROPERTIES TIMEOUT 1200 LABELS ${target} ENVIRONMENT "${test_environment}")
    endforeach()
endfunction()

waywright_suites(core-tests FOLDERS core app/cli)
target_link_libraries(core-tests PRIVATE waywright_runtime Boost::headers recast::Detour Qt6::Scxml)
add_dependencies(core-tests waywright)
# Unoptimised, the tests compile sooner, and what they test is still optimised.
target_compile_options(core-tests PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)

add_subdirectory(docs)
add_subdirectory(engines)
add_subdirectory(install)
add_subdirectory(runtime)
add_subdirectory(saving)
add_subdirectory(schemas)

add_executable(waywright-bench)
waywright_sources(waywright-bench FOLDERS bench/core)
target_link_libraries(waywright-bench PRIVATE waywright_runtime waywright_test_support benchmark::benchmark_main Boost::headers
    recast::Recast recast::Detour recast::DetourCrowd)

if(WAYWRIGHT_EDITOR)
    find_program(XVFB_RUN xvfb-run)
    if(XVFB_RUN)
        set(display ${XVFB_RUN} -a -s "-screen 0 1600x1000x24")
        list(APPEND test_environment QT_QPA_PLATFORM=xcb)
    endif()
    waywright_suites(editor-tests FOLDERS app/editor LAUNCHER ${display})
    target_link_libraries(editor-tests PRIVATE waywright_runtime waywright_window)

    add_subdirectory(threads)

    add_executable(waywright-view-bench)
    waywright_sources(waywright-view-bench FOLDERS bench/view)
    target_link_libraries(waywright-view-bench PRIVATE waywright_window)
endif()
add_subdirectory(fuzz)
