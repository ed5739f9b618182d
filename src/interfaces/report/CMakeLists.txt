# Only `tandem run --report` loads this. It watches what the drop-ins do not see.
add_library(tandem_report SHARED launches.cpp survey.cpp unserved.cpp ${PROJECT_SOURCE_DIR}/src/host/loader.cpp)
target_link_libraries(tandem_report PRIVATE tandem tandem_drop_in)
tandem_shared_library(tandem_report EXPORTS "[sdcz]*_" "scipy_*" "execv*" "posix_spawn*" system popen dlclose)
