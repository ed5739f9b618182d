# Tandem as a guest in another program's process. A sanitizer's runtime brings threads and a loader of its own.
if(TANDEM_SANITIZE)
    return()
endif()

add_executable(tandem_host_program host_program.cpp)
target_compile_options(tandem_host_program PRIVATE -O0)
target_link_libraries(tandem_host_program PRIVATE tandem_internal ${CMAKE_DL_LIBS})
add_dependencies(tandem_host_program tandem tandem_sim)

foreach(check life device_library working_directory)
    script_test(process.${check} process.sh ${check} $<TARGET_FILE:tandem_host_program> ${PROJECT_BINARY_DIR})
    set_tests_properties(process.${check} PROPERTIES LABELS sim TIMEOUT 300)
endforeach()
