// Tandem brings its own workspace, so the caller's is only checked against MAGMA's documented sizes.
#pragma once

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <limits>
#include <type_traits>

#include "bridge.hpp"

namespace tandem::magma {

// MAGMA's smallest, so that workspace sized for any of its block sizes is enough.
inline constexpr int block_size = 32;

// The largest size that survives a trip through float and back to int.
inline constexpr double largest_workspace = std::numeric_limits<int>::max() - 127;

// One workspace argument. Sizes are doubles because they can overflow any integer.
class Workspace {
public:
    template <class T>
    Workspace(T* array, int length, double least, double best = 0)
        : array_(native(array)),
          store_(store<std::remove_pointer_t<decltype(native(array))>>),
          length_(length),
          least_(usable(least)),
          best_(std::max(least_, usable(best))) {}

    bool is_query() const { return length_ == -1; }
    bool is_short() const { return length_ < least_; }
    void announce() const { store_(array_, best_); }

    // A size that no caller could pass is waived.
    static int usable(double size) { return size >= 1 && size <= largest_workspace ? static_cast<int>(size) : 1; }

private:
    template <class T>
    static void store(void* array, int size) {
        using Real = decltype(std::abs(T()));
        auto value = static_cast<Real>(size);
        if constexpr (std::is_same_v<Real, float>) {
            if (static_cast<double>(value) < size) value = std::nextafter(value, std::numeric_limits<float>::max());
        }
        *static_cast<T*>(array) = value;
    }

    void* array_;
    void (*store_)(void*, int);
    int length_;
    int least_;
    int best_;
};

// Walks the arguments before the workspace, and counts their positions. A query never reaches the C API's checks.
class Checks {
public:
    Checks& skip(int arguments) {
        position_ += arguments;
        return *this;
    }

    Checks& next(bool is_right) {
        ++position_;
        if (!is_right && first_bad_ == 0) first_bad_ = position_;
        return *this;
    }

    Checks& size(int value, int most = std::numeric_limits<int>::max()) { return next(value >= 0 && value <= most); }

    // A pointer and its leading dimension.
    Checks& matrix(int ld, int rows) { return skip(1).next(ld >= std::max(rows, 1)); }

    Checks& job(magma_vec_t jobz) { return next(jobz == MagmaVec || jobz == MagmaNoVec); }
    Checks& triangle(magma_uplo_t uplo) { return next(uplo == MagmaLower || uplo == MagmaUpper); }

    // The workspaces come next, each as an array and its length. Unless it is a query, returns what `run` does.
    template <class Run>
    int with_workspace(std::initializer_list<Workspace> spaces, Run run) {
        const bool is_query = std::ranges::any_of(spaces, &Workspace::is_query);
        for (const Workspace& space : spaces) skip(1).next(is_query || !space.is_short());
        if (first_bad_ != 0) return -first_bad_;
        const int result = is_query ? 0 : run();
        for (const Workspace& space : spaces) space.announce();
        return result;
    }

private:
    int position_ = 0;
    int first_bad_ = 0;
};

}  // namespace tandem::magma

#define ON_HOST(name, ...) without_layout(call(tandem_##name, TANDEM_COL_MAJOR, __VA_ARGS__))
#define ON_DEVICE(name, ...) call(tandem_##name##_gpu, __VA_ARGS__, default_queue)

// The rwork without a length that only the complex routines have.
#define UNSIZED_RWORK_sy(R)
#define UNSIZED_RWORK_he(R) R*,
