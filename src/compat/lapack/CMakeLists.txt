add_library(tandem_lapack SHARED eigen.cpp fortran_names.cpp lapacke_names.cpp routines.cpp site.cpp)
target_link_libraries(tandem_lapack PRIVATE tandem tandem_internal)
target_compile_definitions(tandem_lapack PRIVATE TANDEM_VERSION="${PROJECT_VERSION}")
tandem_shared_library(tandem_lapack EXPORTS "[sdcz]*_" "scipy_*" "LAPACKE_[sdcz]*")
