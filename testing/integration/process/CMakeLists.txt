# Tandem as a guest in another program's process. A sanitizer's runtime brings threads and a loader of its own.
if(TANDEM_SANITIZE)
    return()
endif()

add_executable(tandem_host_program host_program.cpp)
target_compile_options(tandem_host_program PRIVATE -O0)
target_include_directories(tandem_host_program PRIVATE ${PROJECT_SOURCE_DIR}/testing)
target_compile_definitions(tandem_host_program PRIVATE TANDEM_SIMULATOR_PATH="$<TARGET_FILE:tandem_sim>")
target_link_libraries(tandem_host_program PRIVATE tandem_internal ${CMAKE_DL_LIBS})
add_dependencies(tandem_host_program tandem tandem_lapack tandem_sim tandem_tool)

foreach(check life exit binding device_library working_directory runtime)
    script_test(process.${check} process.sh ${check} $<TARGET_FILE:tandem_host_program> ${PROJECT_BINARY_DIR})
    set_tests_properties(process.${check} PROPERTIES LABELS sim TIMEOUT 300)
endforeach()

script_test(process.conda process.sh conda $<TARGET_FILE:tandem_host_program> ${PROJECT_BINARY_DIR})
set_tests_properties(process.conda PROPERTIES LABELS "sim;full" TIMEOUT 1800)

if(TARGET tandem_cuda)
    add_dependencies(tandem_host_program tandem_cuda)
endif()
foreach(check life_on_gpu exit_on_gpu)
    script_test(process.${check} process.sh ${check} $<TARGET_FILE:tandem_host_program> ${PROJECT_BINARY_DIR})
    set_tests_properties(process.${check} PROPERTIES LABELS gpu RUN_SERIAL ON TIMEOUT 300)
endforeach()

foreach(order tandem_first tandem_last)
    add_test(NAME process.frameworks.${order}
             COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/frameworks.py $<TARGET_FILE:tandem> ${order})
    set_tests_properties(process.frameworks.${order} PROPERTIES
        LABELS "gpu;full" RUN_SERIAL ON TIMEOUT 300 SKIP_RETURN_CODE 77)
endforeach()
