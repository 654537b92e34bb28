find_program(PYTHON python3 HINTS /usr/bin)
add_test(NAME manual_links COMMAND ${PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/check_links.py ${PROJECT_SOURCE_DIR})
