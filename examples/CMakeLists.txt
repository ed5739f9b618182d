
# Each example checks its own answer, so each is a test too.
function(tandem_example source)
    get_filename_component(name ${source} NAME_WE)
    add_executable(example_${name} ${source})
    target_link_libraries(example_${name} PRIVATE ${ARGN} m)
    if(TANDEM_BUILD_TESTS)
        tandem_test_on_devices(examples.${name} example_${name})
    endif()
endfunction()

tandem_example(solve.c Tandem::tandem)
tandem_example(fit.cpp Tandem::tandem)
tandem_example(magma.c Tandem::magma)

find_package(Eigen3 QUIET NO_MODULE)
if(Eigen3_FOUND)
    tandem_example(eigen.cpp Tandem::tandem Eigen3::Eigen)
endif()

if(TARGET Tandem::fortran)
    tandem_example(fortran2008.f90 Tandem::fortran)
    tandem_example(fortran77.f Tandem::lapack)
endif()

# These know nothing of Tandem, and testing/integration/cluster runs them.
find_library(TANDEM_SCALAPACK NAMES scalapack-openmpi scalapack-mpich scalapack)
if(TANDEM_SCALAPACK)
    add_executable(example_pdgesv pdgesv.c)
    target_link_libraries(example_pdgesv PRIVATE ${TANDEM_SCALAPACK} ${CMAKE_DL_LIBS} m)
    add_executable(example_pdsyevd pdsyevd.c)
    target_link_libraries(example_pdsyevd PRIVATE ${TANDEM_SCALAPACK} m)
endif()

include(quickstart.cmake)
