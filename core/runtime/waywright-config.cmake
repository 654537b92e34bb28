# The library's own dependencies are private, so there is nothing more to find.
include(${CMAKE_CURRENT_LIST_DIR}/waywright-targets.cmake)
