# Compares each CUDA operation with its twin in simulator/reference.hpp.
if(NOT TARGET tandem_kernels)
    return()
endif()

add_executable(test_operations level3_test.cpp operand.cpp passes_test.cpp products_test.cpp runtime_test.cpp
    triangular_test.cpp
    lu_leaf_test.cpp pivoting_test.cpp qr_leaf_test.cpp)
target_include_directories(test_operations PRIVATE ${PROJECT_SOURCE_DIR}/testing)
target_link_libraries(test_operations PRIVATE tandem_kernels tandem_test_main)
target_compile_options(test_operations PRIVATE ${test_optimization})

add_test(NAME operations COMMAND test_operations)
add_test(NAME operations_under_emulation_settings COMMAND test_operations --gtest_filter=*KeepsEveryBit*)
set_tests_properties(operations_under_emulation_settings PROPERTIES ENVIRONMENT
    "NVIDIA_TF32_OVERRIDE=1;CUBLAS_EMULATE_SINGLE_PRECISION=1;CUBLAS_EMULATE_DOUBLE_PRECISION=1;CUBLAS_EMULATION_STRATEGY=eager")
set_tests_properties(operations operations_under_emulation_settings PROPERTIES
    LABELS gpu SKIP_REGULAR_EXPRESSION "since there is no GPU")
