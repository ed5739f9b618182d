# Only for preloading: linked before a static ScaLAPACK, it would keep out the routines that it hands calls on to.
add_library(tandem_scalapack SHARED displaced.cpp eigensolvers.cpp grid.cpp laswp.cpp pblas_block.cpp
            ${PROJECT_SOURCE_DIR}/src/host/loader.cpp)
target_link_libraries(tandem_scalapack PRIVATE tandem tandem_internal ${CMAKE_DL_LIBS})
target_compile_definitions(tandem_scalapack PRIVATE TANDEM_VERSION="${PROJECT_VERSION}")
tandem_shared_library(tandem_scalapack EXPORTS "p[sdcz]*_" pilaenv_)
