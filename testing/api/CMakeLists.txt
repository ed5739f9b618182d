# One program tests the public API on the device that TANDEM_BACKEND names. docs/internals/testing.md has the entries.

add_executable(tandem_suites
    cpu_share.cpp emulation.cpp host_memory.cpp pressure.cpp schedules.cpp
    arguments.cpp eigen.cpp extremes.cpp faults.cpp harness.cpp jobs.cpp kernels.cpp lu.cpp main.cpp qr.cpp routines.cpp
    eigen_paths.cpp eigen_steps.cpp graded.cpp lq.cpp out_of_core.cpp packed.cpp packed_calls.cpp
    blas.cpp cholesky.cpp pencils.cpp q.cpp solvers.cpp triangular.cpp
    condition.cpp indefinite.cpp pivoted_qr.cpp
    nonsymmetric.cpp nonsymmetric_hard.cpp nonsymmetric_paths.cpp nonsymmetric_steps.cpp
    decompositions.cpp ranks_near_rounding.cpp svd.cpp svd_fits.cpp svd_graded.cpp svd_paths.cpp
    guest.cpp huge.cpp qr_panels.cpp settings.cpp surroundings.cpp)
target_compile_options(tandem_suites PRIVATE ${test_optimization})
target_compile_definitions(tandem_suites PRIVATE TANDEM_SIMULATOR_PATH="$<TARGET_FILE:tandem_sim>"
                           TANDEM_DROP_IN_NAME="$<TARGET_SONAME_FILE_NAME:tandem_lapack>")
target_link_libraries(tandem_suites PRIVATE tandem_testing_support GTest::gtest ${CMAKE_DL_LIBS})
add_dependencies(tandem_suites tandem_blas tandem_lapack tandem_sim)
if(TARGET tandem_cuda) # only where nvcc was found
    add_dependencies(tandem_suites tandem_cuda)
endif()

# The first label is the device, sim or gpu. Further arguments go to the program.
function(tandem_add_entry name panel labels filter)
    add_test(NAME ${name} COMMAND tandem_suites --gtest_brief=1 --gtest_filter=${filter} ${ARGN})
    set_tests_properties(${name} PROPERTIES LABELS "${labels}" TIMEOUT 900 SKIP_RETURN_CODE 77)
    if("sim" IN_LIST labels)
        set(environment TANDEM_BACKEND=sim OPENBLAS_NUM_THREADS=1)
    else()
        set(environment TANDEM_BACKEND=cuda)
        set_tests_properties(${name} PROPERTIES RUN_SERIAL ON)
    endif()
    if(name MATCHES "\\.stages_([12])$")
        list(APPEND environment TANDEM_EIG_STAGES=${CMAKE_MATCH_1})
    endif()
    if(name MATCHES "\\.slabs_([0-9]+)")
        list(APPEND environment TANDEM_SLAB_SIZE=${CMAKE_MATCH_1})
    endif()
    if(name MATCHES "\\.emulated")
        list(APPEND environment TANDEM_FP64_EMULATION=always)
    endif()
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment};TANDEM_PANEL=${panel}")
    if("full" IN_LIST labels OR TANDEM_SANITIZE)
        set_tests_properties(${name} PROPERTIES TIMEOUT 3600)
    endif()
endfunction()

# An entry for each placement of the panels. The second leaves out the tests that factor none.
function(tandem_add_suite name labels filter)
    set(without_panels "Inverses/*:Triangular/*:HardTriangular/*:*Reflectors/*:HardGemv/*:Kernels/*:Copies/*:Blas*")
    string(APPEND without_panels ":Condition/*:HardCondition/*")
    tandem_add_entry(${name} cpu "${labels}" "${filter}" ${ARGN})
    if(filter MATCHES "-")
        string(APPEND filter ":${without_panels}")
    else()
        string(APPEND filter "-${without_panels}")
    endif()
    tandem_add_entry(${name}.gpu_panels gpu "${labels}" "${filter}" ${ARGN})
endfunction()

set(routines "LuFactors/*:LuSolves/*:QrFactors/*:LeastSquares/*:Eigenproblem/*:Kernels/*:Copies/*:Lq*")
string(APPEND routines ":Cholesky/*:Inverses/*:Triangular/*:Reflectors/*:Gels/*:SelectedEigenpairs/*:GeneralizedEigenpairs/*")
string(APPEND routines ":SingularValues/*:RankRevealingFits/*:Condition/*:Indefinite/*:Pivoted*")
string(APPEND routines ":EigenSteps/*:PackedEigenpairs/*:Nonsymmetric/*:NonsymmetricSteps/*")
set(hard "Hard*")
set(shapes "Shapes*")
set(long "Skinny*:Huge*:Pressure*")

tandem_add_suite(suites.sim.routines "sim;sanitize" "${routines}")
tandem_add_suite(suites.sim.hard "sim;sanitize" "${hard}")
tandem_add_suite(suites.sim.shapes "sim;sanitize" "${shapes}")
tandem_add_suite(suites.sim.rest "sim;sanitize" "-${routines}:${hard}:${shapes}:${long}")
tandem_add_entry(suites.sim.pressure auto "sim;sanitize" "Pressure*")
set(hard_svd "HardSvd/*:HardFits/*:HardRanks/*") # which take ten times as long at the same order
tandem_add_suite(suites.sim.large "sim;full" "${hard}:Skinny*-${hard_svd}:HardNonsymmetric*" --order 600)
tandem_add_entry(suites.sim.large_nonsymmetric gpu "sim;full" "HardNonsymmetric*" --order 290)
tandem_add_suite(suites.sim.large_svd "sim;full" "${hard_svd}" --order 290)
tandem_add_suite(suites.sim.faults "sim;full" "Failures.*:BlasResources.*" --exhaustive)
tandem_add_entry(suites.sim.schedules auto "sim;full" "Schedules.*" --exhaustive)

# At this order the tuned kernels run. To stay short, the default run takes
# every case in double precision and only a few in the others.
set(large_order 4097)
set(large "Hard*/d.*:HardLu/c.*:HardGemv/c.*:HardEigen/s.ALowRank*:HardHermitian/z.*:HardSvd/c.ARandom*:Skinny*/d.*")

tandem_add_suite(suites.gpu gpu "-${long}")
tandem_add_suite(suites.gpu.large gpu "${large}" --order ${large_order})
tandem_add_suite(suites.gpu.large_rest "gpu;full" "${hard}:Skinny*-${large}" --order ${large_order})
tandem_add_entry(suites.gpu.huge gpu "gpu;full" "Huge*")
tandem_add_entry(suites.gpu.huge.cpu_panels cpu "gpu;full" "Huge/d.*")
tandem_add_suite(suites.gpu.pressure "gpu;full" "Pressure*")

# The factorizations and their solves again, out of core in slabs of so many columns.
set(streamed "LuFactors/*:LuSolves/*:QrFactors/*:LeastSquares/*:Cholesky/*:Gels/*:HardLu/*:HardQr/*:HardCholesky/*")
string(APPEND streamed ":HardGels/*:LqFactors/*")
string(REPLACE "/*" "/z.*" streamed_z "${streamed}")
string(REPLACE "/*" "/d.*" streamed_d "${streamed}")
tandem_add_entry(suites.sim.slabs_11 gpu "sim;sanitize" "${streamed_z}")
tandem_add_suite(suites.sim.slabs_3 "sim;full" "${streamed}:${shapes}")
tandem_add_entry(suites.gpu.slabs_11 gpu gpu "${streamed_d}")
tandem_add_suite(suites.gpu.large.slabs_1500 "gpu;full" "HardLu/d.*:HardQr/d.*:HardCholesky/d.*:HardGels/d.*"
                 --order ${large_order})

# Double precision again, with every product emulated.
string(REPLACE "/*" "/d.*" routines_d "${routines}")
tandem_add_entry(suites.gpu.emulated gpu "gpu;full" "${routines_d}:Hard*/d.*:Hard*/z.*:Blas*/d.*:Blas*/z.*")
tandem_add_entry(suites.gpu.large.emulated gpu "gpu;full" "Hard*/d.*:HardLu/z.*" --order ${large_order})

# What the threads share does not depend on the numbers, so TSan gets the entries that differ in their copies and calls.
set_property(TEST suites.sim.routines suites.sim.routines.gpu_panels suites.sim.rest suites.sim.pressure
                  suites.sim.slabs_11 APPEND PROPERTY LABELS threads)

# The entries above reduce small eigenproblems in one stage, and large ones in two. These do the opposite.
set(eigen "*Eigen*:HardHermitian/*-*EigenSteps/*") # sytrd has only one
tandem_add_entry(suites.sim.stages_2 gpu "sim;sanitize" "${eigen}")
tandem_add_entry(suites.sim.large.stages_2 gpu "sim;full" "HardEigen/*:HardHermitian/*" --order 600)
tandem_add_entry(suites.gpu.stages_2 gpu gpu "${eigen}")
tandem_add_entry(suites.gpu.large.stages_1 gpu gpu "HardEigen/d.*:HardHermitian/z.*" --order ${large_order})

# The graded families with every routine and option, and a sample of them where the tuned kernels run.
set(graded "GradedEigenpairs/*.AreNearly*")
foreach(device sim gpu)
    foreach(stages 1 2)
        foreach(panel cpu gpu)
            tandem_add_entry(suites.${device}.graded.${panel}_panels.stages_${stages} ${panel} "${device};full" ${graded}
                             --exhaustive)
        endforeach()
    endforeach()
endforeach()
foreach(stages 1 2)
    tandem_add_entry(suites.gpu.large.graded.stages_${stages} gpu "gpu;full" ${graded} --order ${large_order})
endforeach()

# The same for the graded matrices' singular values.
set(graded "GradedSingularValues/*:GradedFits/*")
foreach(device sim gpu)
    tandem_add_suite(suites.${device}.graded_svd "${device};full" ${graded} --exhaustive)
endforeach()
tandem_add_entry(suites.gpu.large.graded_svd gpu "gpu;full" "GradedSingularValues/d.*:GradedFits/d.*" --order 2049)
