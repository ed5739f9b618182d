// Device memory with an owner, through the public API, so that it serves the GPU and the simulator alike.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "support/dense.hpp"

namespace tandem::support {

// A column-major device matrix. Copies run on the default stream and have finished when they return.
template <Scalar T>
class DeviceDense {
public:
    // The elements are left uninitialised, and the padding holds guard_value.
    DeviceDense(Index rows, Index cols, Index padding = 0);
    explicit DeviceDense(const Dense<T>& a, Index padding = 0) : DeviceDense(a.rows(), a.cols(), padding) { upload(a); }

    void upload(const Dense<T>& a);
    void download(Dense<T>& a) const;
    Dense<T> download() const;
    bool padding_intact() const;

    Index rows() const { return rows_; }
    Index cols() const { return cols_; }
    Index ld() const { return ld_; }
    T* data() { return data_.get(); }
    const T* data() const { return data_.get(); }
    DeviceMatrix<T> view() { return {data(), rows_, cols_, ld_}; }

private:
    Index rows_;
    Index cols_;
    Index ld_;
    std::unique_ptr<T, int (*)(void*)> data_;
};

class DevicePivots {
public:
    explicit DevicePivots(std::span<const Pivot> pivots);

    std::vector<Pivot> download() const;
    Pivot* data() { return reinterpret_cast<Pivot*>(words_.data()); }

private:
    DeviceDense<float> words_;  // the API copies only floating-point matrices, but it copies their bits
};

}  // namespace tandem::support
