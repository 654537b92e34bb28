# A program of its own, since it stands in for the C library's file calls.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    waywright_suites(saving-tests FOLDERS ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(saving-tests PRIVATE ${CMAKE_DL_LIBS})
    target_compile_options(saving-tests PRIVATE -O0)
    add_dependencies(saving-tests waywright)
endif()
