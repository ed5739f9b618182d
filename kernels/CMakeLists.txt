if(NOT TANDEM_CUDA)
    message(STATUS "Tandem: TANDEM_CUDA is off, so the CUDA device library is not built")
    return()
endif()

# Distributions put nvcc on the path; NVIDIA's own packages do not.
if(NOT CMAKE_CUDA_COMPILER AND NOT DEFINED ENV{CUDACXX})
    find_program(TANDEM_NVCC nvcc HINTS ${CUDAToolkit_ROOT} ENV CUDAToolkit_ROOT ENV CUDA_PATH
                 PATHS /usr/local/cuda /opt/cuda PATH_SUFFIXES bin)
    if(NOT TANDEM_NVCC)
        message(STATUS "Tandem: nvcc was not found, so the CUDA device library is not built")
        return()
    endif()
    set(ENV{CUDACXX} ${TANDEM_NVCC})
endif()

include(CheckLanguage)
check_language(CUDA)
if(NOT CMAKE_CUDA_COMPILER)
    message(STATUS "Tandem: nvcc does not work with this host compiler, so the CUDA device library is not built")
    return()
endif()

execute_process(COMMAND ${CMAKE_CUDA_COMPILER} --version OUTPUT_VARIABLE nvcc_banner)
string(REGEX MATCH "release ([0-9.]+)" nvcc_release "${nvcc_banner}")
if(NOT nvcc_release OR CMAKE_MATCH_1 VERSION_LESS 12)
    message(STATUS "Tandem: ${CMAKE_CUDA_COMPILER} is not nvcc 12 or later, so the CUDA device library is not built")
    return()
endif()

include(architectures.cmake)
tandem_choose_architectures(architectures)
enable_language(CUDA)
if(architectures) # only now, since CMake 3.22 wrongly rejects a virtual one while it enables the language
    set(CMAKE_CUDA_ARCHITECTURES "${architectures}" CACHE STRING "The GPUs that the kernels are compiled for" FORCE)
endif()
find_package(CUDAToolkit REQUIRED)
message(STATUS "Tandem: building the CUDA device library for ${CMAKE_CUDA_ARCHITECTURES}")

add_library(tandem_kernels STATIC
    runtime/check.cpp runtime/copy_strips.cpp runtime/cublas_handle.cpp runtime/probe.cu runtime/queue.cpp
    runtime/driver_context.cpp runtime/emulation.cpp runtime/pinned_workspace.cpp runtime/runtime.cpp runtime/scratch.cpp
    runtime/trace.cpp
    blas/cgemm3m.cu blas/dgemm.cu blas/gemv.cu blas/hemv.cu blas/large_dgemm.cu blas/level3.cpp blas/passes.cu
    blas/stacked_gemm.cpp blas/substitution.cu blas/sums.cu blas/symmetric_product.cpp blas/tiled_substitution.cu
    blas/triangle_sums.cu blas/triangular.cpp blas/trsv.cu
    lu/leaf.cu lu/permute_rows.cu lu/short_panel.cu lu/swap_rows.cu lu/tall_leaf.cu
    cholesky/leaf.cu
    indefinite/panel.cu indefinite/passes.cu
    svd/bidiagonal_merge.cu
    nonsymmetric/passes.cu nonsymmetric/sweep.cu nonsymmetric/vectors.cu
    qr/accept.cu qr/householder.cu qr/pivoting.cu qr/proposal.cu qr/short_leaf.cu qr/triangular_factor.cu
    band/bulge_chase.cu band/bulge_product.cu band/gathered_updates.cu
    eigen/bisection.cu eigen/hermitian_product.cu eigen/one_pass_product.cu eigen/hetrd_end.cu
    eigen/hetrd_panel.cu eigen/tridiagonal_merge.cu eigen/far_field.cu eigen/eigenvector_sign.cu
    eigen/reversal.cu)
target_include_directories(tandem_kernels PRIVATE .)
target_link_libraries(tandem_kernels PUBLIC tandem_internal CUDA::cudart_static CUDA::cublas)

# The runtime is linked by name above, so that targets in folders without the CUDA language get it too.
set_target_properties(tandem_kernels PROPERTIES CUDA_RUNTIME_LIBRARY None CUDA_VISIBILITY_PRESET hidden)

# Warning 554 is about the read-only views, whose conversion to read-only is harmless.
set(nvcc_options --expt-relaxed-constexpr --diag-suppress=554 -Xcompiler=-Wall,-Wextra -Xfatbin=-compress-all)

# Newer toolkits warn that a multicast may be slow on GPUs after sm_90, where ours never runs.
include(CheckCompilerFlag)
set(multicast_option -Xptxas=--suppress-async-bulk-multicast-advisory-warning)
check_compiler_flag(CUDA ${multicast_option} TANDEM_NVCC_WARNS_OF_MULTICAST)
if(TANDEM_NVCC_WARNS_OF_MULTICAST)
    list(APPEND nvcc_options ${multicast_option})
endif()
if(TANDEM_WERROR)
    list(APPEND nvcc_options --Werror=all-warnings -Xcompiler=-Werror)
endif()
if(CMAKE_VERSION VERSION_LESS 3.25.2) # which learned that nvcc has C++20
    set_property(TARGET tandem_kernels PROPERTY CUDA_STANDARD 17)
    set(CMAKE_CUDA17_STANDARD_COMPILE_OPTION -std=c++20)
    set(CMAKE_CUDA17_EXTENSION_COMPILE_OPTION -std=c++20)
    set(CMAKE_CUDA_STANDARD_DEFAULT 14)
else()
    set_property(TARGET tandem_kernels PROPERTY CUDA_STANDARD 20)
endif()
target_compile_options(tandem_kernels PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:${nvcc_options}>")

tandem_add_device_library(tandem_cuda tandem_kernels)
