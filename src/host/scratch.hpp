#pragma once

#include <memory>

#include "core/scalar.hpp"

namespace tandem::host {

// Uninitialised: LAPACK never touches much of the workspace that it asks for.
template <typename T>
class Scratch {
public:
    explicit Scratch(Index count) : size(count), data(std::allocator<T>().allocate(count)) {}
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch() { std::allocator<T>().deallocate(data, size); }

    const Index size;
    T* const data;
};

}  // namespace tandem::host
