# Tests the drivers' stages alone. The tests are compiled once, and linked with each back end.

add_library(tandem_stage_tests OBJECT
    emulation_test.cpp
    grading_test.cpp
    hetrd_test.cpp
    indefinite_test.cpp
    plan_test.cpp
    qr_test.cpp
    band_test.cpp
    bidiagonal_reduction_test.cpp
    far_field_test.cpp
    footprint_test.cpp
    reflectors_test.cpp
    rig.cpp
    rig_test.cpp
    schur_test.cpp
    bidiagonal_test.cpp
    tridiagonal_test.cpp
    cost_test.cpp
    model_test.cpp
    workspace_test.cpp
)
target_compile_options(tandem_stage_tests PRIVATE ${test_optimization})
target_link_libraries(tandem_stage_tests PUBLIC tandem_testing_support tandem_test_main ${CMAKE_DL_LIBS})

function(tandem_add_stage_program name backend)
    add_executable(${name} $<TARGET_OBJECTS:tandem_core> $<TARGET_OBJECTS:tandem_driver_parts>)
    target_link_libraries(${name} PRIVATE tandem_stage_tests ${backend})
endfunction()

tandem_add_stage_program(test_stages_sim tandem_simulator)
add_test(NAME stages.sim COMMAND test_stages_sim --gtest_brief=1 --gtest_filter=-*Large*)
set_tests_properties(stages.sim PROPERTIES LABELS "sim;sanitize" ENVIRONMENT OPENBLAS_NUM_THREADS=1 TIMEOUT 900)

if(TARGET tandem_kernels)
    tandem_add_stage_program(test_stages_cuda tandem_kernels)
    # In this order, since the last test of every_kernel_test.cpp counts on all the others.
    target_sources(test_stages_cuda PRIVATE
        every_blas_kernel_test.cpp every_kernel_test.cpp launches.cpp $<TARGET_OBJECTS:tandem_drivers>)
    target_include_directories(test_stages_cuda PRIVATE ${PROJECT_SOURCE_DIR}/kernels)
    target_compile_options(test_stages_cuda PRIVATE -O0)
    foreach(function __cudaRegisterFunction cudaLaunchKernelExC cudaOccupancyMaxPotentialClusterSize
                     cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags)
        target_link_options(test_stages_cuda PRIVATE LINKER:--wrap=${function})
    endforeach()
    add_test(NAME stages.gpu COMMAND test_stages_cuda)
    set_tests_properties(stages.gpu PROPERTIES
        LABELS gpu RUN_SERIAL ON TIMEOUT 900 SKIP_REGULAR_EXPRESSION "since there is no GPU")

    script_test(stages.gpu.sanitizer sanitize.sh $<TARGET_FILE_DIR:test_stages_cuda>)
    set_tests_properties(stages.gpu.sanitizer PROPERTIES LABELS "gpu;full" RUN_SERIAL ON TIMEOUT 3600)
endif()
