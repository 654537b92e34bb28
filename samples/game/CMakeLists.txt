cmake_minimum_required(VERSION 3.16)
project(SampleGames LANGUAGES CXX)

if(NOT TARGET waywright::core)
    find_package(waywright 0.1 REQUIRED)
endif()

add_executable(castle-game main.cpp)
target_link_libraries(castle-game PRIVATE waywright::core)

add_executable(unattended-game unattended.cpp)
target_link_libraries(unattended-game PRIVATE waywright::core)

add_executable(yard-game bare_machines.cpp)
target_link_libraries(yard-game PRIVATE waywright::core)
