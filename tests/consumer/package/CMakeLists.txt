cmake_minimum_required(VERSION 3.16)
project(game C)

find_package(tasline ${wanted} CONFIG REQUIRED)
# Two parts of one project may each look for it.
find_package(tasline CONFIG REQUIRED)

add_executable(game ../main.c)
target_link_libraries(game PRIVATE tasline::tasline)
