# The include paths and definitions for everything inside the project.
add_library(tandem_internal INTERFACE)
target_include_directories(tandem_internal INTERFACE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(tandem_internal INTERFACE Threads::Threads)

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
    if(NOT TANDEM_SANITIZE)
        target_link_options(${target} PRIVATE LINKER:--no-undefined)
    endif()
endfunction()

add_compile_definitions(TANDEM_VERSION="${PROJECT_VERSION}" TANDEM_SOVERSION="${PROJECT_VERSION_MAJOR}")

add_library(tandem SHARED
    api/boundary.cpp api/devices.cpp api/dispatch.cpp api/kernels.cpp api/memory.cpp api/reports.cpp api/routing.cpp
    api/cholesky.cpp api/eigen.cpp api/entries.cpp api/level3.cpp api/lu.cpp api/qr.cpp
    core/loading.cpp core/log.cpp core/setting_syntax.cpp core/settings.cpp core/tuning.cpp
    host/cholesky.cpp host/eigen.cpp host/lu.cpp host/qr.cpp host/search.cpp)
target_include_directories(tandem PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(tandem PRIVATE tandem_internal ${CMAKE_DL_LIBS})
tandem_shared_library(tandem EXPORTS "tandem_*")

# The drivers are compiled once, and linked with each back end.
add_library(tandem_drivers OBJECT EXCLUDE_FROM_ALL
    drivers/hermitian_routines.cpp drivers/level3_routines.cpp drivers/library.cpp drivers/routines.cpp
    drivers/out_of_core/routines.cpp)
add_library(tandem_driver_parts OBJECT EXCLUDE_FROM_ALL # which testing/stages links too
    drivers/context.cpp
    transfer/crew.cpp transfer/ferry.cpp transfer/pool.cpp transfer/timeline.cpp transfer/workspace.cpp)
target_link_libraries(tandem_driver_parts PRIVATE tandem_internal)
target_link_libraries(tandem_drivers PRIVATE tandem_internal)
set_source_files_properties(drivers/level3_routines.cpp PROPERTIES COMPILE_OPTIONS -ftree-vectorize) # it adds tiles to C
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
