# A package's maintainer is whoever builds it: DEBFULLNAME and DEBEMAIL as for Debian's own tools, or else
# their identity in git, or else their account on this machine.
function(find_identity result variable setting fallback)
    set(found "$ENV{${variable}}")
    if(NOT found)
        execute_process(COMMAND git config ${setting} WORKING_DIRECTORY ${CMAKE_CURRENT_LIST_DIR}
            OUTPUT_VARIABLE found OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
    endif()
    if(NOT found)
        set(found "${fallback}")
    endif()
    set(${result} "${found}" PARENT_SCOPE)
endfunction()

execute_process(COMMAND id -un OUTPUT_VARIABLE account OUTPUT_STRIP_TRAILING_WHITESPACE)
cmake_host_system_information(RESULT host QUERY HOSTNAME)
find_identity(name DEBFULLNAME user.name "${account}")
find_identity(address DEBEMAIL user.email "${account}@${host}")
set(CPACK_DEBIAN_PACKAGE_MAINTAINER "${name} <${address}>")
