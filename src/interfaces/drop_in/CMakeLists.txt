# Compiled into each library that exports another's names, since a search for the displaced routine starts from there.
add_library(tandem_drop_in OBJECT EXCLUDE_FROM_ALL call_site.cpp invocation.cpp)
target_link_libraries(tandem_drop_in PUBLIC tandem_internal ${CMAKE_DL_LIBS})
target_compile_definitions(tandem_drop_in PRIVATE TANDEM_VERSION="${PROJECT_VERSION}")
