#pragma once

#include <magma.h>

#include "problems.hpp"

namespace problems {

// A matrix in both memories, whose elements MAGMA calls M.
template <class T, class M>
class Mirrored {
public:
    explicit Mirrored(Dense<T> a) : ld(magma_roundup(a.rows, 32)), host_(std::move(a)) {
        EXPECT_EQ(magma_malloc(&device_, sizeof(T) * ld * host_.cols), MAGMA_SUCCESS);
        magma_setmatrix(host_.rows, host_.cols, sizeof(T), host_.data(), host_.rows, device_, ld);
    }
    Mirrored(const Mirrored&) = delete;
    ~Mirrored() { EXPECT_EQ(magma_free(device_), MAGMA_SUCCESS); }

    M* h() { return reinterpret_cast<M*>(host_.data()); }
    M* d() { return static_cast<M*>(device_); }
    const Dense<T>& on_host() const { return host_; }

    Dense<T> on_device() const {
        Dense<T> a = host_;
        magma_getmatrix(a.rows, a.cols, sizeof(T), device_, ld, a.data(), a.rows);
        return a;
    }

    const int ld;

private:
    Dense<T> host_;
    void* device_ = nullptr;
};

}  // namespace problems
