add_library(tandem_lapack SHARED generated/fortran_names.cpp generated/lapacke_names.cpp)
target_link_libraries(tandem_lapack PRIVATE tandem tandem_drop_in)
tandem_shared_library(tandem_lapack EXPORTS "[sdcz]*_" "scipy_*" "LAPACKE_[sdcz]*" dlclose)
