# Writes the module's source with its parts included, so that the installed copy is one file that needs no other.
set(parts ${PROJECT_SOURCE_DIR}/include/tandem/fortran)
set(source ${PROJECT_SOURCE_DIR}/include/tandem/tandem.F90)
file(READ ${source} text)
while(text MATCHES "#include \"(fortran/)?([a-z_]+\\.inc)\"")
    set(part ${parts}/${CMAKE_MATCH_2})
    file(READ ${part} part_text)
    string(REPLACE "${CMAKE_MATCH_0}" "${part_text}" text "${text}")
    list(APPEND inputs ${part})
endwhile()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source} ${inputs})
file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/tandem.F90 CONTENT "@text@" @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/tandem.F90 DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/tandem)

if(NOT TANDEM_FORTRAN OR NOT CMAKE_Fortran_COMPILER_LOADED)
    return()
endif()

set(modules ${PROJECT_BINARY_DIR}/modules)
add_library(tandem_fortran SHARED ${source})
tandem_shared_library(tandem_fortran EXPORTS "*tandem*") # each compiler decorates a module's names in its own way
set_target_properties(tandem_fortran PROPERTIES Fortran_MODULE_DIRECTORY ${modules})
target_link_libraries(tandem_fortran PRIVATE tandem)
target_include_directories(tandem_fortran INTERFACE $<BUILD_INTERFACE:${modules}>)
if(CMAKE_Fortran_COMPILER_ID STREQUAL "GNU")
    target_compile_options(tandem_fortran PRIVATE -std=f2008 -Wall -Wextra -frecursive
                                                  $<$<BOOL:${TANDEM_WERROR}>:-Werror>)
endif()
install(DIRECTORY ${modules} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/tandem)
