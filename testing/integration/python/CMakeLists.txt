# The Python package. A sanitizer's runtime must be loaded first, which rules out both ctypes and preloading.
if(TANDEM_SANITIZE)
    return()
endif()

# The simulator's tests take the distribution's Python, which is where bootstrap.sh installs NumPy.
function(python_test name labels)
    add_test(NAME python.${name} COMMAND ${ARGN} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(python.${name} PROPERTIES LABELS "${labels}" SKIP_RETURN_CODE 77 TIMEOUT 1800 ENVIRONMENT
        "PYTHONPATH=${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/python;PYTHONDONTWRITEBYTECODE=1")
endfunction()

python_test(loops.sim sim /usr/bin/python3 loops.py sim)
python_test(loops.gpu gpu python3 loops.py gpu)
python_test(process sim /usr/bin/python3 process.py $<TARGET_FILE:tandem_tool>)
python_test(wheel "sim;full" ./wheel.sh $<TARGET_SONAME_FILE:tandem_sim> ${PROJECT_BINARY_DIR}/python-wheel)
