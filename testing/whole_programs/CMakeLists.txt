# The benchmark of whole programs. A sanitizer's runtime must be loaded first, which rules out preloading.
if(TANDEM_SANITIZE)
    return()
endif()

function(benchmark_test name labels)
    add_test(NAME whole_programs.${name}
             COMMAND /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/benchmark_tests.py $<TARGET_FILE:tandem_tool> ${ARGN})
    set_tests_properties(whole_programs.${name} PROPERTIES LABELS "${labels}" TIMEOUT 600
                         SKIP_REGULAR_EXPRESSION "OK \\(skipped=" ENVIRONMENT PYTHONDONTWRITEBYTECODE=1)
endfunction()

benchmark_test(numpy_scipy sim NumpyAndScipy Runner)
benchmark_test(scikit_learn "sim;full" ScikitLearn)
