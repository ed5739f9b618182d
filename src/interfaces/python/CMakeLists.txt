# The Python package. Its C++ is a part of libtandem, except for the start-up. pyproject.toml sets TANDEM_WHEEL, and
# installs the component "python" alone.
target_sources(tandem_lapack PRIVATE startup.cpp)
set(files __init__.py _library.py _program.py _qr.py _startup/sitecustomize.py py.typed)

# In a wheel the libraries lie within the package. Elsewhere the package lies beside them.
if(TANDEM_WHEEL)
    set(from_libraries ..)
else()
    set(from_libraries python/tandem)
endif()
target_compile_definitions(tandem_tool PRIVATE TANDEM_PYTHON_PACKAGE="${from_libraries}")
cmake_path(SET destination NORMALIZE ${CMAKE_INSTALL_LIBDIR}/${from_libraries})
foreach(file IN LISTS files)
    configure_file(tandem/${file} ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/python/tandem/${file} COPYONLY)
    cmake_path(GET file PARENT_PATH folder)
    install(FILES tandem/${file} DESTINATION ${destination}/${folder} COMPONENT python)
endforeach()

if(NOT TANDEM_WHEEL)
    return()
endif()

set(libraries tandem tandem_lapack tandem_blas tandem_report tandem_scalapack)
if(TARGET tandem_cuda)
    list(APPEND libraries tandem_cuda)
    find_package(CUDAToolkit REQUIRED)
    set(major ${CUDAToolkit_VERSION_MAJOR})
    if(DEFINED ENV{TANDEM_EXTRA_CUDA_MAJOR} AND NOT "$ENV{TANDEM_EXTRA_CUDA_MAJOR}" EQUAL major)
        message(FATAL_ERROR "Tandem: this build uses CUDA ${major}, but the wheel's extra would not install that cuBLAS. "
                            "Choose the toolkit with the environment variable CUDACXX, as in "
                            "CUDACXX=${CUDAToolkit_NVCC_EXECUTABLE}")
    endif()
    # NVIDIA's wheel, whose folder was renamed after CUDA 12, comes before the toolkit that built it.
    set_property(TARGET tandem_cuda APPEND PROPERTY
                 INSTALL_RPATH "$ORIGIN/../../nvidia/cu${major}/lib" "$ORIGIN/../../nvidia/cublas/lib")
endif()
# A wheel cannot hold links, so each file has its soname.
set_target_properties(${libraries} PROPERTIES VERSION ${PROJECT_VERSION_MAJOR})
install(TARGETS ${libraries} tandem_tool LIBRARY NAMELINK_SKIP COMPONENT python RUNTIME COMPONENT python)
add_custom_target(tandem_wheel)
add_dependencies(tandem_wheel ${libraries} tandem_tool)
