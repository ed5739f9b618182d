# The C++, Fortran and MAGMA interfaces, the `tandem` program, and the ways to get Tandem into a project.
find_package(LAPACK REQUIRED)
find_package(Eigen3 QUIET NO_MODULE)

# Runs a program on the simulator and on the GPU, with every call offloaded.
function(tandem_test_on_devices name program)
    foreach(device sim gpu)
        add_test(NAME ${name}.${device} COMMAND ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/on_device.sh ${device}
                                                $<TARGET_FILE:tandem_tool> $<TARGET_FILE:${program}>)
        set_tests_properties(${name}.${device} PROPERTIES LABELS ${device} SKIP_RETURN_CODE 77)
    endforeach()
endfunction()

function(script_test name script)
    add_test(NAME ${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${ARGN})
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77
                         ENVIRONMENT "CC=${CMAKE_C_COMPILER};CXX=${CMAKE_CXX_COMPILER};FC=${CMAKE_Fortran_COMPILER}")
endfunction()

foreach(interface cpp magma)
    add_executable(tandem_${interface}_tests ${interface}.cpp ${interface}_nonsymmetric.cpp ${interface}_solvers.cpp)
    target_link_libraries(tandem_${interface}_tests PRIVATE tandem_test_main)
    target_compile_options(tandem_${interface}_tests PRIVATE -O0) # the matrices are tiny, and the templates many
    tandem_test_on_devices(interfaces.${interface} tandem_${interface}_tests)
endforeach()
target_link_libraries(tandem_cpp_tests PRIVATE Tandem::tandem $<TARGET_NAME_IF_EXISTS:Eigen3::Eigen>)
target_link_libraries(tandem_magma_tests PRIVATE Tandem::magma ${TANDEM_OPENBLAS_LIBRARY})
target_include_directories(tandem_magma_tests SYSTEM PRIVATE ${TANDEM_LAPACKE_INCLUDE_DIR})
target_sources(tandem_magma_tests PRIVATE magma_arguments.cpp magma_blas.cpp magma_eigen_steps.cpp magma_host.cpp)
set_target_properties(tandem_cpp_tests PROPERTIES CXX_STANDARD 17)
add_test(NAME interfaces.cpp.host COMMAND tandem_cpp_tests --gtest_filter=*Host*)

if(TARGET tandem_fortran)
    add_executable(tandem_fortran_tests fortran.F90)
    target_link_libraries(tandem_fortran_tests PRIVATE Tandem::fortran)
    target_compile_options(tandem_fortran_tests PRIVATE -O0)
    tandem_test_on_devices(interfaces.fortran tandem_fortran_tests)
    script_test(interfaces.fortran.stops fortran_stops.sh $<TARGET_FILE:tandem_fortran_tests>)
endif()

if(TARGET tandem_cuda)
    find_package(CUDAToolkit REQUIRED)
    list(GET CUDAToolkit_INCLUDE_DIRS 0 cuda_headers)
    add_executable(tandem_magma_with_cuda magma_with_cuda.c)
    target_link_libraries(tandem_magma_with_cuda PRIVATE Tandem::magma CUDA::cublas CUDA::cudart)
    add_test(NAME interfaces.magma.with_cuda COMMAND tandem_magma_with_cuda)
    set_tests_properties(interfaces.magma.with_cuda PROPERTIES LABELS gpu SKIP_RETURN_CODE 77)
endif()
script_test(interfaces.magma.headers magma_headers.sh ${cuda_headers})
script_test(interfaces.complete complete.sh $<TARGET_FILE_DIR:tandem> $<TARGET_FILE:tandem_cpp_tests>)

# A sanitizer's runtime must be loaded first, which rules out preloading and programs that were built without it.
if(TANDEM_SANITIZE)
    return()
endif()

add_executable(lapack_user lapack_user.c)
target_compile_definitions(lapack_user PRIVATE CALL_DGETRF)
target_link_libraries(lapack_user PRIVATE LAPACK::LAPACK m)
script_test(tool tool.sh $<TARGET_FILE:tandem_tool> $<TARGET_FILE:lapack_user>)
script_test(tool.report report.sh $<TARGET_FILE:tandem_tool> $<TARGET_FILE:lapack_user>)

foreach(way find_package pkg_config symbols fetch_content deb tarball release)
    script_test(packaging.${way} packaging.sh ${way} ${PROJECT_BINARY_DIR})
endforeach()
set_tests_properties(packaging.fetch_content packaging.deb packaging.tarball packaging.release
                     PROPERTIES LABELS full TIMEOUT 3600)
