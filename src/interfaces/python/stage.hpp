// One problem's visit to the device. NumPy's inputs stay as they are, so the routine runs on device copies of them,
// and its results go from there into NumPy's outputs.
#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "dispatch/device_library.hpp"

namespace tandem::numpy {

template <Scalar T>
class Stage {
public:
    Stage(const DeviceLibrary& library, Call& call, const Machine& machine)
        : library_(library),
          call_(call),
          machine_(machine),
          staging_(std::get<Kernels<T>>(library.kernels).staging(call)) {}

    Operand<T> matrix(Index rows, Index cols) { return as_operand(staging_->matrix(rows, cols)); }

    // Notes one of NumPy's inputs.
    void will_read(Operand<const T> source) { inputs_.push_back(source.data); }

    // Into the first rows and columns. What becomes of NaN and Inf differs among LAPACKs, so they are left to NumPy's.
    void upload(Operand<const T> source, Operand<T> target, Part part = Part::all) {
        const DeviceMatrix<T> corner = target.on_device().corner(source.rows, source.cols);
        if (corner.empty()) return;
        will_read(source);
        staging_->upload(source, corner, part);
        if (!staging_->is_finite(corner, part)) prefer_host("not-finite");
    }

    Operand<T> copy_of(Operand<const T> source, Part part = Part::all) {
        const Operand<T> copy = matrix(source.rows, source.cols);
        upload(source, copy, part);
        return copy;
    }

    // From the first rows and columns.
    void download(Operand<T> source, Operand<T> target, Part part = Part::all) {
        if (target.storage().empty()) return;
        if (std::ranges::count(inputs_, target.data) > 0) overwrites_input_ = true;
        staging_->download(source.on_device().corner(target.rows, target.cols), target, part);
    }

    void set_diagonal_matrix(T diagonal, Operand<T> a, Part part = Part::all) {
        if (!a.on_device().empty()) staging_->set_diagonal_matrix(diagonal, a.on_device(), part);
    }

    // Returns info.
    template <typename Routine>
    int run(const Routine& routine) {
        return library_.routines[Routine::symbol.index][precision_index<T>](call_, &routine, machine_, nullptr);
    }

    // As Context::prefer_host.
    void prefer_host(const char* reason) const {
        if (call_.host_may_take_over) throw Declined(reason);
    }

    // Whether NumPy's own loop could no longer start afresh.
    bool has_overwritten_input() const { return overwrites_input_ && call_.wrote_to_host_matrix; }

    int flags = 0;  // the floating-point flags that NumPy is to see

private:
    const DeviceLibrary& library_;
    Call& call_;
    const Machine& machine_;
    std::unique_ptr<Staging<T>> staging_;
    std::vector<const T*> inputs_;
    bool overwrites_input_ = false;
};

}  // namespace tandem::numpy
