# libtandem_lapack.so: our own tests of its edges, and other projects' suites run through it.

add_executable(tandem_dropin_tests declined.cpp lapack_names.cpp lapacke_twins.cpp nonsymmetric.cpp svd_workspace.cpp)
target_include_directories(tandem_dropin_tests SYSTEM PRIVATE ${TANDEM_LAPACKE_INCLUDE_DIR})
target_include_directories(tandem_dropin_tests PRIVATE ${PROJECT_SOURCE_DIR}/testing)
target_compile_definitions(tandem_dropin_tests PRIVATE TANDEM_LAPACKE_PATH="${TANDEM_LAPACKE_LIBRARY}"
                           TANDEM_SIMULATOR_PATH="$<TARGET_FILE:tandem_sim>")
target_link_libraries(tandem_dropin_tests PRIVATE Tandem::lapack Tandem::tandem tandem_test_main)
target_compile_options(tandem_dropin_tests PRIVATE -O0)
set_target_properties(tandem_dropin_tests PROPERTIES ENABLE_EXPORTS ON) # the host's LAPACK is loaded later, and needs xerbla_
tandem_test_on_devices(dropin.names tandem_dropin_tests)
add_test(NAME dropin.names.host COMMAND tandem_dropin_tests)

# A sanitizer's runtime must be loaded first, which rules out preloading.
if(TANDEM_SANITIZE)
    return()
endif()

if(TANDEM_BUILD_EXAMPLES)
    script_test(dropin.displaced displaced.sh $<TARGET_FILE:tandem_tool> $<TARGET_FILE:example_solve>)
endif()

find_library(TANDEM_OPENBLAS64 libopenblas64.so.0)
if(TANDEM_OPENBLAS64)
    add_executable(plain_ilp64 plain_ilp64.c)
    target_link_libraries(plain_ilp64 PRIVATE Tandem::lapack ${TANDEM_OPENBLAS64} m)
    target_link_options(plain_ilp64 PRIVATE LINKER:--as-needed) # as Ubuntu links
    tandem_test_on_devices(dropin.plain_ilp64 plain_ilp64)
    add_test(NAME dropin.plain_ilp64.host COMMAND plain_ilp64)
endif()

function(outside_suite name script device labels)
    add_test(NAME dropin.${name}.${device}
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${device} $<TARGET_FILE:tandem_tool> ${ARGN})
    set_tests_properties(dropin.${name}.${device} PROPERTIES LABELS "${device};${labels}" SKIP_RETURN_CODE 77 TIMEOUT 3600)
endfunction()

foreach(device sim gpu)
    foreach(precision d c) # real and complex, double and single
        outside_suite(netlib.${precision} netlib.sh ${device} netlib ${precision} sample)
    endforeach()
    foreach(precision s d c z)
        outside_suite(netlib.all.${precision} netlib.sh ${device} "netlib;full" ${precision} all)
    endforeach()
    outside_suite(python.debian python.sh ${device} full /usr/bin/python3)
    outside_suite(python.wheels python.sh ${device} full /usr/bin/python3 ${PROJECT_BINARY_DIR}/wheels-${device})
endforeach()
