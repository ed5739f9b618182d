# The include paths for everything inside the project.
add_library(tandem_internal INTERFACE)
target_include_directories(tandem_internal INTERFACE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(tandem_internal INTERFACE Threads::Threads)
