add_library(tandem_blas SHARED generated/cblas_names.cpp generated/fortran_names.cpp pblas_block.cpp)
target_link_libraries(tandem_blas PRIVATE tandem tandem_drop_in)
tandem_shared_library(tandem_blas EXPORTS "[sdcz]*_" "scipy_*" "cblas_*" pilaenv_ dlclose)
