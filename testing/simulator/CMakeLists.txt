add_library(tandem_simulator STATIC
    copy.cpp launch.cpp level3.cpp memory.cpp operations.cpp queue.cpp region.cpp runtime.cpp schedule.cpp)
target_link_libraries(tandem_simulator PUBLIC tandem_internal)

tandem_add_device_library(tandem_sim tandem_simulator tandem_simulator_controls)
