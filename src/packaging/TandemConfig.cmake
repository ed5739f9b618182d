# Defines Tandem::tandem, Tandem::lapack, Tandem::blas, Tandem::magma and, if it was built, Tandem::fortran.
# Each is a component too.
include("${CMAKE_CURRENT_LIST_DIR}/TandemTargets.cmake")

foreach(component IN LISTS Tandem_FIND_COMPONENTS)
    if(TARGET Tandem::${component})
        set(Tandem_${component}_FOUND TRUE)
    elseif(Tandem_FIND_REQUIRED_${component})
        set(Tandem_FOUND FALSE)
        set(Tandem_NOT_FOUND_MESSAGE "This installation of Tandem has no component '${component}'.")
    endif()
endforeach()
