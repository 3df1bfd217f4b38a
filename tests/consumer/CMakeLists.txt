cmake_minimum_required(VERSION 3.16)
project(game C)

find_package(PkgConfig REQUIRED)
pkg_check_modules(tasline REQUIRED IMPORTED_TARGET tasline)

add_executable(game main.c)
target_link_libraries(game PRIVATE PkgConfig::tasline)
