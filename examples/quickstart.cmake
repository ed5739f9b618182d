# The quickstart borrows the tests' file reader and error measures, and needs nothing else of them.
if(TARGET tandem_testing_support)
    add_executable(quickstart quickstart.cpp)
    target_link_libraries(quickstart PRIVATE tandem_testing_support)
    if(TARGET tandem_cuda)
        add_dependencies(quickstart tandem_cuda)
    endif()
endif()

if(TANDEM_BUILD_TESTS)
    set(samples ${PROJECT_SOURCE_DIR}/testing/programs/tests/matrices)
    add_test(NAME quickstart.random COMMAND quickstart)
    foreach(sample unsymmetric singular wide hermitian)
        add_test(NAME quickstart.${sample} COMMAND quickstart ${samples}/${sample}.mtx)
        set_tests_properties(quickstart.${sample} PROPERTIES
            LABELS sim ENVIRONMENT "TANDEM_BACKEND=sim;TANDEM_OFFLOAD=always")
    endforeach()
endif()
