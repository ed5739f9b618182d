add_subdirectory(simulator)
add_subdirectory(support)
add_subdirectory(suites)
add_subdirectory(programs)
