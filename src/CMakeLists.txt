# The include paths and definitions for everything inside the project.
add_library(tandem_internal INTERFACE)
target_include_directories(tandem_internal INTERFACE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(tandem_internal INTERFACE Threads::Threads)

add_library(tandem_unwinder OBJECT EXCLUDE_FROM_ALL core/unwinder.cpp)

# Gives a shared library its soname, and hides every symbol but those that match EXPORTS. Our libraries are never
# unloaded, because threads and thread-local destructors outlive a dlclose.
function(tandem_shared_library target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" EXPORTS)
    list(JOIN arg_EXPORTS "; " symbols)
    set(script ${CMAKE_CURRENT_BINARY_DIR}/${target}.exports)
    file(CONFIGURE OUTPUT ${script} CONTENT "{ global: ${symbols}; local: *; };\n")
    set_target_properties(${target} PROPERTIES
        VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR} INSTALL_RPATH "$ORIGIN" LINK_DEPENDS ${script})
    # Otherwise CMake pads the build tree's search path with empty entries, each of which means the working directory.
    set_target_properties(${target} PROPERTIES BUILD_WITH_INSTALL_RPATH ON)
    target_link_options(${target} PRIVATE LINKER:--version-script=${script} LINKER:-z,nodelete)
    # The first library to ask for libstdc++ or libgcc_s chooses it for the whole process, and a preload asks first. So
    # each of ours has a private copy. The sanitizers work only with the shared ones.
    if(NOT TANDEM_SANITIZE)
        target_link_options(${target} PRIVATE LINKER:--no-undefined
                            "$<$<LINK_LANGUAGE:CXX>:-static-libstdc++;-static-libgcc;LINKER:--gc-sections>")
        target_link_libraries(${target} PRIVATE $<$<LINK_LANGUAGE:CXX>:$<TARGET_OBJECTS:tandem_unwinder>>)
        add_dependencies(${target} tandem_unwinder)
    endif()
endfunction()

add_compile_definitions(TANDEM_VERSION="${PROJECT_VERSION}" TANDEM_SOVERSION="${PROJECT_VERSION_MAJOR}")

# What the stage tests link too.
add_library(tandem_core OBJECT
    core/cgroup.cpp core/loading.cpp core/log.cpp core/setting_syntax.cpp core/settings.cpp
    host/loader.cpp host/probe.cpp host/resources.cpp host/search.cpp routines/arguments.cpp)
target_link_libraries(tandem_core PRIVATE tandem_internal)

add_library(tandem SHARED $<TARGET_OBJECTS:tandem_core>
    interfaces/c/generated/functions.cpp interfaces/c/memory.cpp interfaces/c/reports.cpp
    interfaces/python/entries.cpp interfaces/python/loops.cpp
    dispatch/background_start.cpp dispatch/boundary.cpp dispatch/devices.cpp dispatch/dispatch.cpp
    dispatch/driver_start.cpp dispatch/entries.cpp dispatch/exit_delay.cpp dispatch/gathering.cpp dispatch/nan_scan.cpp
    dispatch/routing.cpp dispatch/tally.cpp dispatch/unserved.cpp
    host/cholesky.cpp host/eigen.cpp host/eigen_steps.cpp host/indefinite.cpp host/lq.cpp host/lu.cpp
    host/nonsymmetric.cpp host/nonsymmetric_steps.cpp host/packed.cpp host/pivoted_qr.cpp host/qr.cpp host/svd.cpp)
target_include_directories(tandem PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(tandem PRIVATE tandem_internal ${CMAKE_DL_LIBS})
tandem_shared_library(tandem EXPORTS "tandem_*")

# The drivers are compiled once, and linked with each back end.
file(GLOB families CONFIGURE_DEPENDS routines/device/*.cpp)
add_library(tandem_drivers OBJECT EXCLUDE_FROM_ALL dispatch/device_library.cpp ${families})
file(GLOB window_sources CONFIGURE_DEPENDS drivers/nonsymmetric/window/*.cpp)
set_source_files_properties(${window_sources} PROPERTIES COMPILE_OPTIONS -O3) # the QR iteration waits for these loops
add_library(tandem_driver_parts OBJECT EXCLUDE_FROM_ALL # which testing/unit/stages links too
    drivers/common/context.cpp
    ${window_sources}
    transfer/copier.cpp transfer/copy_threads.cpp transfer/pool.cpp transfer/timeline.cpp transfer/workspace.cpp)
target_link_libraries(tandem_driver_parts PRIVATE tandem_internal)
target_link_libraries(tandem_drivers PRIVATE tandem_internal)
set_source_files_properties(routines/device/level3.cpp PROPERTIES COMPILE_OPTIONS -ftree-vectorize) # it adds tiles to C
add_library(tandem_reserve OBJECT EXCLUDE_FROM_ALL transfer/reserve.cpp)
target_link_libraries(tandem_reserve PRIVATE tandem_internal)

# Further arguments are symbols to export beside the seam's.
function(tandem_add_device_library name backend)
    add_library(${name} SHARED $<TARGET_OBJECTS:tandem_drivers> $<TARGET_OBJECTS:tandem_driver_parts>
                $<TARGET_OBJECTS:tandem_reserve>)
    target_link_options(${name} PRIVATE LINKER:--wrap=_Znwm) # operator new: see transfer/reserve.hpp
    target_link_libraries(${name} PRIVATE ${backend})
    tandem_shared_library(${name} EXPORTS tandem_device_library ${ARGN})
endfunction()
