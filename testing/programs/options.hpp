#pragma once

#include <optional>
#include <string>
#include <vector>

#include "support/dense.hpp"
#include "support/generate.hpp"

namespace tandem::programs {

struct Size {
    Index m;
    Index n;
    std::optional<Index> k = {};  // the depth of a product
};

struct Options {
    std::vector<Size> sizes;
    std::vector<std::string> files;
    support::Recipe recipe;
    support::Storage storage;
    int iterations = 0;
    Index nrhs = 1;
    Index block = 0;       // 0 leaves the choice to the routine
    char precision = 'd';  // for testing_tune; the other drivers have theirs in their names
    char uplo = 'L';
    char jobz = 'N';
    char trans = 'N';
    char side = 'L';
    int itype = 1;
    double fraction = 1;  // of the eigenvalues, from the lowest
    bool lapack = false;
    bool vendor = false;
    bool staged = false;
    bool uncapped = false;
    bool on_device = false;
    bool in_place = false;
    bool phases = false;
    bool csv = false;

    Part triangle() const { return static_cast<Part>(uplo); }
};

struct Routine;

// Returns nothing once it has printed the help. Throws std::invalid_argument for a bad command line.
std::optional<Options> parse_options(const Routine& routine, const std::string& program,
                                     std::vector<std::string> arguments);

// The same for testing_tune, which gets one size.
std::optional<Options> parse_tuning_options(const std::string& program, std::vector<std::string> arguments);

}  // namespace tandem::programs
