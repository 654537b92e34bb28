find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

add_executable(waywright)
waywright_sources(waywright FOLDERS cli)
waywright_forbid_includes(waywright "Q|widgets/")
target_compile_definitions(waywright PRIVATE WAYWRIGHT_VERSION="${PROJECT_VERSION}")
target_link_libraries(waywright PRIVATE waywright::exchange CLI11::CLI11 nlohmann_json::nlohmann_json Threads::Threads)
install(TARGETS waywright)

if(WAYWRIGHT_EDITOR)
    # All but main(), so that tests can drive the real window.
    add_library(waywright_window STATIC)
    waywright_sources(waywright_window FOLDERS editor EXCEPT "/main\\.cpp$")
    waywright_forbid_includes(waywright_window "Qt3D")
    target_compile_definitions(waywright_window PUBLIC WAYWRIGHT_VERSION="${PROJECT_VERSION}")
    target_link_libraries(waywright_window PUBLIC waywright_widgets)

    add_executable(waywright-editor WIN32 editor/main.cpp)
    waywright_sources(waywright-editor)
    target_link_libraries(waywright-editor PRIVATE waywright_window)
    install(TARGETS waywright-editor)
endif()
