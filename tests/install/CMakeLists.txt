# These take minutes, and want the whole product, so a build without the editor leaves them out.
if(NOT WAYWRIGHT_EDITOR OR NOT LINUX)
    return()
endif()
foreach(way deb prefix fetch)
    add_test(NAME install_${way} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${way}.sh ${PROJECT_BINARY_DIR})
    set_tests_properties(install_${way} PROPERTIES TIMEOUT 1800 SKIP_RETURN_CODE 77 LABELS install
        RESOURCE_LOCK install COST 100)
endforeach()
