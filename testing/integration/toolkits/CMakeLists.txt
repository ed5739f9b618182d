# The kernels with another toolkit than this build's, and for other GPUs than this machine's.
if(TANDEM_SANITIZE)
    return()
endif()

script_test(toolkits.oldest toolkits.sh oldest ${PROJECT_BINARY_DIR})
script_test(toolkits.release toolkits.sh release ${PROJECT_BINARY_DIR})
set_tests_properties(toolkits.oldest toolkits.release PROPERTIES LABELS full RUN_SERIAL ON TIMEOUT 3600)
