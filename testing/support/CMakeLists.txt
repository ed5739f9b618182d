# What the suites and the testing_* drivers share: matrices, generators, test ratios and the reference LAPACK.
find_path(TANDEM_LAPACKE_INCLUDE_DIR lapacke.h PATH_SUFFIXES openblas REQUIRED)
find_library(TANDEM_LAPACKE_LIBRARY lapacke REQUIRED)
find_library(TANDEM_OPENBLAS_LIBRARY openblas REQUIRED)

add_library(tandem_testing_support STATIC
    checks.cpp dense.cpp device_dense.cpp generate.cpp identities.cpp matrix_market.cpp parallel.cpp tridiagonal.cpp
    graded.cpp graded_svd.cpp indefinite.cpp nonsymmetric.cpp)
target_include_directories(tandem_testing_support PUBLIC ${PROJECT_SOURCE_DIR}/testing)
target_include_directories(tandem_testing_support SYSTEM PUBLIC ${TANDEM_LAPACKE_INCLUDE_DIR})
target_link_libraries(tandem_testing_support
    PUBLIC tandem tandem_internal ${TANDEM_LAPACKE_LIBRARY} ${TANDEM_OPENBLAS_LIBRARY})

if(NOT TANDEM_BUILD_TESTS)
    return()
endif()

add_executable(tandem_support_tests checks_tests.cpp matrix_market_tests.cpp)
target_compile_options(tandem_support_tests PRIVATE -O0)
target_link_libraries(tandem_support_tests PRIVATE tandem_testing_support tandem_test_main)
add_test(NAME support COMMAND tandem_support_tests)
add_test(NAME support.empty_filter COMMAND tandem_support_tests --gtest_filter=*:NoSuchSuite.*)
set_tests_properties(support.empty_filter PROPERTIES WILL_FAIL ON)
set_tests_properties(support PROPERTIES ENVIRONMENT OPENBLAS_NUM_THREADS=1 TIMEOUT 300)
