add_library(tandem_magma SHARED auxiliary.cpp drivers.cpp eigen.cpp kernels.cpp memory.cpp solvers.cpp svd.cpp
    indefinite.cpp pivoted_qr.cpp generated/plain.cpp)
target_sources(tandem_magma PRIVATE eigen_steps.cpp)
tandem_shared_library(tandem_magma EXPORTS "magma_*" "magmablas*" "lapack_*_const")
target_link_libraries(tandem_magma PRIVATE tandem)
target_compile_definitions(tandem_magma PRIVATE TANDEM_MAGMA_WITHOUT_CUDA_HEADERS)
target_include_directories(tandem_magma PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include/tandem/magma>)
