#pragma once

#include <tandem/tandem.h>

#include <functional>

#include "core/matrix.hpp"
#include "host/lapack.hpp"

namespace tandem::api {

// What differs between the interfaces to one routine.
struct Caller {
    int layout = TANDEM_COL_MAJOR;
    int leading_arguments = 0;  // those before LAPACK's first
    Space space = Space::host;
    CUstream_st* stream = nullptr;
    bool checks_only = false;  // for a workspace query, which may pass null arrays

    // The drop-in brings the LAPACK that it displaced, and its own way to the host: the original call, handed on.
    const host::Lapack* lapack = nullptr;
    const std::function<int()>* host_path = nullptr;
    const bool* handed_on = nullptr;  // true once that has run, and so has written every output

    bool is_drop_in() const { return lapack != nullptr; }
    bool was_handed_on() const { return handed_on != nullptr && *handed_on; }
};

constexpr Caller with_host_matrices(int layout) { return {.layout = layout, .leading_arguments = 1}; }
constexpr Caller with_device_matrices(CUstream_st* stream) { return {.space = Space::device, .stream = stream}; }

}  // namespace tandem::api
