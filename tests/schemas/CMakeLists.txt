# They start the program thousands of times, which takes too long under the sanitizers.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    return()
endif()

# Debian's Python, since that is the one that sees Debian's jsonschema and yaml.
find_program(SCHEMA_PYTHON python3 HINTS /usr/bin)
foreach(suite schema_validity schema_agreement)
    add_test(NAME ${suite} COMMAND ${SCHEMA_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${suite}_test.py)
    set_tests_properties(${suite} PROPERTIES TIMEOUT 900 ENVIRONMENT "WAYWRIGHT=$<TARGET_FILE:waywright>")
endforeach()
