#include "interfaces/scalapack/grid.hpp"

#include <array>
#include <string_view>

namespace tandem::scalapack {
namespace {

constexpr int one = 1;
constexpr int without_origins = -1;
constexpr int to_all = -1;

// A reason travels as its place in this list, from 1. The latest wins a vote, and the last stands for any other word.
constexpr std::array<std::string_view, 18> reasons{
    "small",       "shared",        "start-up",  "never",         "arguments",   "no-device",
    "forked",      "exiting",       "graded",    "ties",          "ends-early",  "not-finite",
    "host-memory", "device-memory", "too-large", "no-cpu-panels", "device-lost", "device-failed"};

int code_of(const char* reason) {
    if (reason == nullptr) return 0;
    return static_cast<int>(std::find(reasons.begin(), reasons.end() - 1, reason) - reasons.begin()) + 1;
}

}  // namespace

void Grid::keep_largest(std::span<int> integers) const {
    const auto count = static_cast<int>(integers.size());
    int unused = 0;
    blacs_.largest(&context_, "All", " ", &count, &one, integers.data(), &count, &unused, &unused, &without_origins,
                   &to_all, &to_all, 3, 1);
}

void Grid::keep_largest_reals(void* reals, Index count) const {
    const auto m = static_cast<int>(count);
    int unused = 0;
    blacs_.largest_reals(&context_, "All", " ", &m, &one, reals, &m, &unused, &unused, &without_origins, &to_all,
                         &to_all, 3, 1);
}

// One process adds, since a sum for all might be rounded differently on each.
void Grid::add_up_reals(void* reals, Index count) const {
    const auto m = static_cast<int>(count);
    const Process first = process(0);
    blacs_.sum_reals(&context_, "All", " ", &m, &one, reals, &m, &first.row, &first.col, 3, 1);
    broadcast(reals, count, first);
}

Vote Grid::agree(Vote own) const {
    std::array integers{code_of(own.reason), static_cast<int>(own.number)};
    keep_largest(integers);
    return {integers[0] > 0 ? reasons[integers[0] - 1].data() : nullptr, integers[1]};
}

void Grid::broadcast(void* reals, Index count, Process source) const {
    const auto m = static_cast<int>(count);
    if (m == 0) return;
    if (source == own_) return blacs_.broadcast_reals(&context_, "All", " ", &m, &one, reals, &m, 3, 1);
    blacs_.receive_broadcast_reals(&context_, "All", " ", &m, &one, reals, &m, &source.row, &source.col, 3, 1);
}

void Grid::send_receipt(Process target) const {
    blacs_.send_integers(&context_, &one, &one, &one, &one, &target.row, &target.col);
}

void Grid::await_receipt(Process source) const {
    int receipt = 0;
    blacs_.receive_integers(&context_, &one, &one, &receipt, &one, &source.row, &source.col);
}

}  // namespace tandem::scalapack
