#include <cstdlib>

#include "filter.hpp"

int main(int argc, char** argv) {
    testing::InitGoogleTest(&argc, argv);
    return tandem::support::filter_is_sound() ? RUN_ALL_TESTS() : EXIT_FAILURE;
}
