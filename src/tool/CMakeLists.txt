add_executable(tandem_tool main.cpp report.cpp run.cpp)
target_link_libraries(tandem_tool PRIVATE tandem)

file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_target_properties(tandem_tool PROPERTIES OUTPUT_NAME tandem INSTALL_RPATH "$ORIGIN/${to_libraries}")
target_compile_definitions(tandem_tool PRIVATE TANDEM_INSTALLED_LIBRARIES="${to_libraries}"
                                               TANDEM_DROP_IN="libtandem_lapack.so.${PROJECT_VERSION_MAJOR}")
add_dependencies(tandem_tool tandem_lapack)
