# The testing_* drivers: one program, which the name of the link that it is run through tells what to test.
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)

add_executable(tandem_testing
    case.cpp device.cpp kernel.cpp main.cpp options.cpp phases.cpp solver.cpp table.cpp tune.cpp
    routines/bandwidth.cpp routines/eigen.cpp routines/laswp.cpp routines/lu.cpp routines/products.cpp routines/qr.cpp
    routines/cholesky.cpp routines/lq.cpp routines/pencils.cpp routines/q.cpp routines/svd.cpp routines/transpose.cpp
    routines/condition.cpp routines/indefinite.cpp routines/pivoted_qr.cpp
    routines/eigen_steps.cpp routines/nonsymmetric.cpp routines/packed.cpp routines/triangular.cpp)
target_link_libraries(tandem_testing PRIVATE tandem_testing_support CLI11::CLI11 fmt::fmt-header-only ${CMAKE_DL_LIBS})
target_compile_definitions(tandem_testing PRIVATE TANDEM_PEERS_FROM_PROGRAM="../lib/libtandem_peers.so")
# Nothing in these is timed, and CLI11 and fmt are slow to optimise.
set_source_files_properties(options.cpp phases.cpp table.cpp tune.cpp PROPERTIES COMPILE_OPTIONS -O0)
add_dependencies(tandem_testing tandem_sim tandem_blas)
target_sources(tandem_testing PRIVATE routines/level3.cpp)

set(drivers bandwidth ssyevd dsyevd cheevd zheevd ssymv dsymv chemv zhemv)
list(APPEND drivers sorgqr dorgqr cungqr zungqr sormqr dormqr cunmqr zunmqr)
list(APPEND drivers sgelqf dgelqf cgelqf zgelqf sorglq dorglq cunglq zunglq sormlq dormlq cunmlq zunmlq)
list(APPEND drivers sorgtr dorgtr cungtr zungtr sormtr dormtr cunmtr zunmtr sorghr dorghr cunghr zunghr)
foreach(routine ev evd evx gv gvd gvx)
    list(APPEND drivers ssp${routine} dsp${routine} chp${routine} zhp${routine})
endforeach()
foreach(routine ev evr evx gvd gv gvx gst trd)
    list(APPEND drivers ssy${routine} dsy${routine} che${routine} zhe${routine})
endforeach()
foreach(routine trf trs sv tri con)
    list(APPEND drivers ssy${routine} dsy${routine} csy${routine} zsy${routine} che${routine} zhe${routine})
endforeach()
foreach(routine getrf getrs gesv getri potrf potrs posv potri trtri trtrs geqrf geqrs gels gemv gemvt laswp transpose
                gesdd gesvd gelsd gelss gecon pocon trcon geqp3 gelsy stedc geev gees gebal gehrd hseqr trevc)
    list(APPEND drivers s${routine} d${routine} c${routine} z${routine})
endforeach()
foreach(driver ${drivers} tune sgemm dgemm cgemm zgemm ssyrk dsyrk csyrk zsyrk strsm dtrsm ctrsm ztrsm)
    add_custom_command(TARGET tandem_testing POST_BUILD VERBATIM
        COMMAND ${CMAKE_COMMAND} -E create_symlink $<TARGET_FILE_NAME:tandem_testing>
                $<TARGET_FILE_DIR:tandem_testing>/testing_${driver})
endforeach()

if(TARGET tandem_cuda)
    find_package(CUDAToolkit REQUIRED)
    add_library(tandem_peers MODULE peers/cublas.cpp peers/cuda.cpp peers/cusolver.cpp)
    target_include_directories(tandem_peers PRIVATE ${PROJECT_SOURCE_DIR}/testing)
    target_link_libraries(tandem_peers PRIVATE tandem_internal CUDA::cusolver CUDA::cublas CUDA::cudart)
    add_dependencies(tandem_testing tandem_cuda tandem_peers)
endif()

add_subdirectory(tests)
