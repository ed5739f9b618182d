#pragma once

#include <cstdint>

#include "core/scalar.hpp"

namespace tandem::support {

// SplitMix64's output function (Steele, Lea and Flood, 2014).
constexpr std::uint64_t scramble(std::uint64_t x) {
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
    x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
    return x ^ (x >> 31);
}

// Random numbers addressed by position, so that neither the thread count nor the layout changes a matrix.
class Random {
public:
    explicit constexpr Random(std::uint64_t seed) : key_(scramble(seed + golden_gamma)) {}

    // An independent family of numbers.
    constexpr Random fork(std::uint64_t label) const { return Random(key_ ^ scramble(label + 1)); }

    constexpr std::uint64_t bits(Index i, Index j = 0) const {
        return scramble(key_ + golden_gamma * (static_cast<std::uint64_t>(j) << 32 ^ static_cast<std::uint64_t>(i)));
    }
    // In (0, 1).
    constexpr double uniform(Index i, Index j = 0) const {
        return (static_cast<double>(static_cast<Index>(bits(i, j) >> 12)) + 0.5) * 0x1p-52;
    }
    // In (-1, 1).
    constexpr double centred(Index i, Index j = 0) const { return 2 * uniform(i, j) - 1; }
    constexpr double sign(Index i, Index j = 0) const { return bits(i, j) >> 63 ? -1 : 1; }

private:
    static constexpr std::uint64_t golden_gamma = 0x9e3779b97f4a7c15;
    std::uint64_t key_;
};

}  // namespace tandem::support
