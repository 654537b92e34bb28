# Built here too, so that the compiler's warnings and clang-tidy cover it.
add_executable(castle-game ${PROJECT_SOURCE_DIR}/samples/game/main.cpp)
add_executable(yard-game ${PROJECT_SOURCE_DIR}/samples/game/bare_machines.cpp)
add_executable(unattended-game ${PROJECT_SOURCE_DIR}/samples/game/unattended.cpp)
foreach(game castle-game yard-game unattended-game)
    waywright_sources(${game})
    target_link_libraries(${game} PRIVATE waywright::core)
endforeach()

# Python cannot load a library that needs a sanitizer's runtime.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    return()
endif()

# Debian's Python, since that is the one that sees Debian's yaml.
find_program(RUNTIME_PYTHON python3 HINTS /usr/bin)
foreach(suite c_api c_world traces shipping)
    add_test(NAME ${suite} COMMAND ${RUNTIME_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${suite}_test.py)
    set_tests_properties(${suite} PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77 ENVIRONMENT
        "WAYWRIGHT_BUILD=${PROJECT_BINARY_DIR};WAYWRIGHT=$<TARGET_FILE:waywright>;WAYWRIGHT_LIBRARY=$<TARGET_FILE:waywright_core>;YARD_GAME=$<TARGET_FILE:yard-game>;CASTLE_GAME=$<TARGET_FILE:castle-game>")
endforeach()
