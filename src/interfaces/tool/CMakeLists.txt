add_executable(tandem_tool main.cpp print.cpp report.cpp run.cpp
               ../../core/cgroup.cpp ../../core/loading.cpp ../../host/loader.cpp ../../host/resources.cpp)
target_link_libraries(tandem_tool PRIVATE tandem tandem_internal ${CMAKE_DL_LIBS})

file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
# One search path serves the build tree and the installation, as for the libraries.
set(search_path "$ORIGIN/${to_libraries}" "$ORIGIN/../lib")
list(REMOVE_DUPLICATES search_path)
set_target_properties(tandem_tool PROPERTIES OUTPUT_NAME tandem INSTALL_RPATH "${search_path}" BUILD_WITH_INSTALL_RPATH ON)
target_compile_definitions(tandem_tool PRIVATE TANDEM_VERSION="${PROJECT_VERSION}"
                                               TANDEM_INSTALLED_LIBRARIES="${to_libraries}"
                                               TANDEM_DROP_IN="libtandem_lapack.so.${PROJECT_VERSION_MAJOR}"
                                               TANDEM_BLAS="libtandem_blas.so.${PROJECT_VERSION_MAJOR}"
                                               TANDEM_REPORT="libtandem_report.so.${PROJECT_VERSION_MAJOR}"
                                               TANDEM_SCALAPACK="libtandem_scalapack.so.${PROJECT_VERSION_MAJOR}")
add_dependencies(tandem_tool tandem_lapack tandem_blas tandem_report tandem_scalapack)
