add_library(tandem_magma SHARED auxiliary.cpp blas.cpp drivers.cpp eigen.cpp eigen_steps.cpp kernels.cpp memory.cpp
    nonsymmetric.cpp solvers.cpp svd.cpp indefinite.cpp pivoted_qr.cpp threads.cpp generated/plain.cpp)
target_sources(tandem PRIVATE entries.cpp)
set_source_files_properties(blas.cpp PROPERTIES COMPILE_DEFINITIONS TANDEM_VERSION="${PROJECT_VERSION}")
tandem_shared_library(tandem_magma EXPORTS "magma_*" "magmablas*" "lapack_*_const")
target_link_libraries(tandem_magma PRIVATE tandem ${CMAKE_DL_LIBS})
target_compile_definitions(tandem_magma PRIVATE TANDEM_MAGMA_WITHOUT_CUDA_HEADERS)
target_include_directories(tandem_magma PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include/tandem/magma>)
