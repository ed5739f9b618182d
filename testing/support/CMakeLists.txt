# What the suites and the testing_* drivers share: matrices, generators, test ratios and the reference LAPACK.
find_path(TANDEM_LAPACKE_INCLUDE_DIR lapacke.h PATH_SUFFIXES openblas REQUIRED)
find_library(TANDEM_LAPACKE_LIBRARY lapacke REQUIRED)
find_library(TANDEM_OPENBLAS_LIBRARY openblas REQUIRED)

add_library(tandem_testing_support STATIC
    checks.cpp dense.cpp device_dense.cpp generate.cpp matrix_market.cpp parallel.cpp)
target_include_directories(tandem_testing_support PUBLIC ${PROJECT_SOURCE_DIR}/testing)
target_include_directories(tandem_testing_support SYSTEM PUBLIC ${TANDEM_LAPACKE_INCLUDE_DIR})
target_link_libraries(tandem_testing_support
    PUBLIC tandem tandem_internal ${TANDEM_LAPACKE_LIBRARY} ${TANDEM_OPENBLAS_LIBRARY})
