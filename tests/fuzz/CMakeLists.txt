option(WAYWRIGHT_FUZZERS "Build waywright-fuzz, which needs Clang's libFuzzer" OFF)

# Every build has the targets, since the suite `fuzz_findings` replays what they once found.
add_library(waywright_fuzz_targets STATIC)
waywright_sources(waywright_fuzz_targets FOLDERS targets)
target_link_libraries(waywright_fuzz_targets PUBLIC waywright::exchange waywright_runtime)
target_compile_options(waywright_fuzz_targets PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
target_link_libraries(core-tests PRIVATE waywright_fuzz_targets)

if(WAYWRIGHT_FUZZERS)
    # Only the libraries that parse count their coverage, so the same build runs the tests at a fair speed.
    foreach(library base behavior simulation storage formats link debugger project exchange runtime)
        target_compile_options(waywright_${library} PRIVATE -fsanitize=fuzzer-no-link)
    endforeach()
    add_executable(waywright-fuzz main.cpp)
    target_link_libraries(waywright-fuzz PRIVATE waywright_fuzz_targets)
    target_link_options(waywright-fuzz PRIVATE -fsanitize=fuzzer)
endif()
