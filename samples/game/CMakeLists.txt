cmake_minimum_required(VERSION 3.16)
project(YardGame LANGUAGES CXX)

if(NOT TARGET waywright::core)
    find_package(waywright 0.1 REQUIRED)
endif()

add_executable(yard-game main.cpp)
target_link_libraries(yard-game PRIVATE waywright::core)
