# The Tandem:: targets, the install rules, the files for find_package and pkg-config, and CPack.
include(CMakePackageConfigHelpers)

set(config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/Tandem)
file(RELATIVE_PATH pc_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
file(RELATIVE_PATH pc_libdir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
file(RELATIVE_PATH pc_includedir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
string(REGEX REPLACE "/$" "" pc_to_prefix ${pc_to_prefix})

# Offers a library as Tandem::NAME, and to pkg-config under the target's name with a hyphen.
function(tandem_publish target name description headers link_flags)
    if(NOT TARGET ${target})
        return()
    endif()
    add_library(Tandem::${name} ALIAS ${target})
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
    install(TARGETS ${target} EXPORT TandemTargets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}${headers})
    string(REPLACE "_" "-" package ${target})
    configure_file(tandem.pc.in ${package}.pc @ONLY)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${package}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

# --as-needed would leave out the drop-in if a program reaches it only through another library, and the program's own
# LAPACK if it calls only our names. That LAPACK tells us the width of the integers, so the option stays off from here on.
function(tandem_publish_drop_in name description)
    tandem_publish(tandem_${name} ${name} "${description}" "" "-Wl,--no-as-needed,\${libdir}/libtandem_${name}.so ")
    target_link_options(tandem_${name} INTERFACE "LINKER:--no-as-needed,$<TARGET_FILE:Tandem::${name}>")
endfunction()

tandem_publish(tandem tandem "${PROJECT_DESCRIPTION}" "" "")
tandem_publish_drop_in(lapack "Tandem under LAPACK's names")
tandem_publish_drop_in(blas "Tandem under level-3 BLAS's names")
tandem_publish(tandem_fortran fortran "Tandem's Fortran module" /tandem/modules "")
tandem_publish(tandem_magma magma "Tandem under MAGMA's names" /tandem/magma "")

if(TARGET tandem_cuda)
    # cuBLAS is often outside the loader's default path.
    set_target_properties(tandem_cuda PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
    install(TARGETS tandem_cuda LIBRARY NAMELINK_SKIP)
    if(NOT PROJECT_IS_TOP_LEVEL)
        add_dependencies(tandem tandem_cuda) # nothing links it, so a build of one program would leave it out
    endif()
endif()

install(TARGETS tandem_report tandem_scalapack LIBRARY NAMELINK_SKIP)
install(TARGETS tandem_tool)

# The Julia module finds the libraries in the folder above its own.
configure_file(../interfaces/julia/Tandem.jl ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/julia/Tandem.jl @ONLY)
install(FILES ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/julia/Tandem.jl DESTINATION ${CMAKE_INSTALL_LIBDIR}/julia)

install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/tandem TYPE INCLUDE FILES_MATCHING PATTERN *.h PATTERN *.hpp
        PATTERN fortran EXCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/tandem)

install(EXPORT TandemTargets NAMESPACE Tandem:: DESTINATION ${config_dir})
write_basic_package_version_file(TandemConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES TandemConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/TandemConfigVersion.cmake DESTINATION ${config_dir})

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ DEB)
    set(CPACK_PACKAGE_NAME tandem)
    set(CPACK_PACKAGE_FILE_NAME tandem-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
    set(CPACK_PACKAGE_CONTACT "The Tandem authors")
    set(CPACK_PACKAGE_DESCRIPTION "Runs LAPACK's factorizations and eigensolvers on an NVIDIA GPU.")
    set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
    set(CPACK_STRIP_FILES ON)
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_SECTION math)
    # Listed by hand: dpkg-shlibdeps would miss the LAPACK, which is loaded, and demand cuBLAS, which is optional.
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "libc6, libstdc++6, libopenblas0 | liblapack.so.3")
    if(TARGET tandem_fortran)
        string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", libgfortran5")
    endif()
    include(CPack)
endif()
