# Builds ../solve.c against an installed lockfit. See docs/c.md.
cmake_minimum_required(VERSION 3.16)
project(solve C)

find_package(PkgConfig REQUIRED)
pkg_check_modules(lockfit REQUIRED IMPORTED_TARGET lockfit)

add_executable(solve ../solve.c)
target_link_libraries(solve PRIVATE PkgConfig::lockfit)
