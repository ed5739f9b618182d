add_library(tandem_blas SHARED displaced.cpp names.cpp)
target_link_libraries(tandem_blas PRIVATE tandem tandem_internal ${CMAKE_DL_LIBS})
target_compile_definitions(tandem_blas PRIVATE TANDEM_VERSION="${PROJECT_VERSION}")
tandem_shared_library(tandem_blas EXPORTS "[sdcz]*_" "scipy_*" pilaenv_)
