# Other people's programs, unchanged: four electronic-structure codes, and Julia.

# A sanitizer's runtime must be loaded first, which rules out preloading.
if(TANDEM_SANITIZE)
    return()
endif()

function(application_test name device script)
    add_test(NAME applications.${name}.${device}
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${device} $<TARGET_FILE:tandem_tool> ${ARGN})
    set_tests_properties(applications.${name}.${device} PROPERTIES
        LABELS "${device};full" SKIP_RETURN_CODE 77 TIMEOUT 1800)
endfunction()

foreach(device sim gpu)
    foreach(code xtb espresso elk cp2k)
        application_test(${code} ${device} energy.sh ${code})
    endforeach()
    application_test(julia ${device} julia.sh ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/julia ${PROJECT_BINARY_DIR}/toolkits/julia)
    set_tests_properties(applications.julia.${device} PROPERTIES RESOURCE_LOCK julia) # either may install it
endforeach()
