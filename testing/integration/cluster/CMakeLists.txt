# `tandem run --blas` in front of other projects' programs. testing/api/blas.cpp tests BLAS's results and faults.

# A sanitizer's runtime must be loaded first, which rules out preloading.
if(TANDEM_SANITIZE)
    return()
endif()

function(cluster_test name device labels script)
    add_test(NAME cluster.${name}.${device}
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${device} $<TARGET_FILE:tandem_tool> ${ARGN})
    set_tests_properties(cluster.${name}.${device} PROPERTIES
        LABELS "${device};${labels}" SKIP_RETURN_CODE 77 TIMEOUT 3600)
endfunction()

foreach(device sim gpu)
    cluster_test(example ${device} "" example.sh)
    cluster_test(scalapack.sample ${device} "" scalapack.sh d sample)
    foreach(precision s d c z)
        cluster_test(netlib.sample.${precision} ${device} "" netlib.sh ${precision} sample)
        cluster_test(netlib.${precision} ${device} full netlib.sh ${precision} all)
        cluster_test(scalapack.${precision} ${device} full scalapack.sh ${precision} all)
    endforeach()
endforeach()

add_executable(row_swaps row_swaps.cpp)
target_link_libraries(row_swaps PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(row_swaps PROPERTIES ENABLE_EXPORTS ON)
foreach(bits 0 64)
    add_library(other_scalapack_${bits} MODULE other_scalapack.c)
    target_compile_definitions(other_scalapack_${bits} PRIVATE BITS=${bits})
    list(APPEND others $<TARGET_FILE:other_scalapack_${bits}>)
endforeach()
cluster_test(row_swaps sim "" row_swaps.sh $<TARGET_FILE:row_swaps> ${others})

add_executable(pblas_block pblas_block.cpp)
target_link_libraries(pblas_block PRIVATE tandem_internal ${CMAKE_DL_LIBS})
cluster_test(pblas_block sim "" pblas_block.sh $<TARGET_FILE:pblas_block> $<TARGET_FILE:tandem_blas> ${others})

add_executable(gathering gathering.cpp ${PROJECT_SOURCE_DIR}/src/core/cgroup.cpp)
target_link_libraries(gathering PRIVATE tandem_internal ${CMAKE_DL_LIBS})
target_compile_definitions(gathering PRIVATE TANDEM_VERSION="${PROJECT_VERSION}")
set_target_properties(gathering PROPERTIES ENABLE_EXPORTS ON)
foreach(device sim gpu)
    cluster_test(gathering ${device} "" gathering.sh $<TARGET_FILE:gathering> $<TARGET_FILE:tandem_scalapack>)
endforeach()

function(blas_user name)
    add_executable(${name} blas_user.c)
    target_link_libraries(${name} PRIVATE ${ARGN})
    set(users ${users} $<TARGET_FILE:${name}> PARENT_SCOPE)
endfunction()

blas_user(blas_user ${TANDEM_OPENBLAS_LIBRARY})
blas_user(linked_blas_user Tandem::blas)
if(TANDEM_OPENBLAS64)
    blas_user(wide_blas_user ${TANDEM_OPENBLAS64})
    target_compile_definitions(wide_blas_user PRIVATE INTEGER=int64_t)
endif()
add_test(NAME cluster.preload COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/preload.sh $<TARGET_FILE:tandem_tool>
                                      $<TARGET_FILE:tandem_blas> $<TARGET_FILE:lapack_user> ${users})
set_tests_properties(cluster.preload PROPERTIES LABELS sim SKIP_RETURN_CODE 77 TIMEOUT 120)

# The drivers of level 3. Their peer is the host's BLAS alone.
function(level3_driver name driver)
    foreach(device sim gpu)
        add_test(NAME cluster.driver.${name}.${device}
                 COMMAND ${PROJECT_SOURCE_DIR}/testing/integration/interfaces/on_device.sh ${device} $<TARGET_FILE:tandem_tool>
                         ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/testing_${driver} -n 0 -n 50,70 -l --niter 1 ${ARGN})
        set_tests_properties(cluster.driver.${name}.${device} PROPERTIES LABELS ${device} SKIP_RETURN_CODE 77)
    endforeach()
endfunction()

foreach(precision s d c z)
    level3_driver(${precision}gemm ${precision}gemm -n 20,30,0:90:45 -C)
    level3_driver(${precision}syrk ${precision}syrk)
    level3_driver(${precision}trsm ${precision}trsm)
endforeach()
level3_driver(zsyrk.upper zsyrk -U -T)
level3_driver(ztrsm.right ztrsm -U -C -R)
