add_library(tandem_simulator STATIC
    bidiagonal.cpp bisection.cpp eigenvector_sign.cpp far_field.cpp reversal.cpp tridiagonal.cpp
    band.cpp
    triangular.cpp
    copy.cpp launch.cpp level3.cpp memory.cpp operations.cpp queue.cpp region.cpp runtime.cpp schedule.cpp
    hetrd.cpp indefinite.cpp nonsymmetric.cpp sweep.cpp
    lu_leaf.cpp pivoting.cpp qr_leaf.cpp)
target_include_directories(tandem_simulator PRIVATE ${PROJECT_SOURCE_DIR}/testing)
target_link_libraries(tandem_simulator PUBLIC tandem_internal)

tandem_add_device_library(tandem_sim tandem_simulator tandem_simulator_controls)

add_executable(tandem_simulator_tests tests.cpp)
target_compile_options(tandem_simulator_tests PRIVATE ${test_optimization})
target_link_libraries(tandem_simulator_tests PRIVATE tandem_simulator tandem_test_main)
add_test(NAME simulator COMMAND tandem_simulator_tests)
set_tests_properties(simulator PROPERTIES LABELS "sim;sanitize;threads" TIMEOUT 120)
