// A matrix behind either of the C++ interface's views.
#pragma once

#include <tandem/tandem.hpp>

#include "problems.hpp"

namespace problems {

// A matrix in host memory. The second argument of a call gets the other layout than the first.
template <class T>
struct InHost {
    explicit InHost(const Dense<T>& a, bool second = false)
        : stored(second ? transpose(a) : a),
          view(stored.data(), a.rows, a.cols, second ? tandem::Layout::row_major : tandem::Layout::col_major) {}

    Dense<T> dense() const { return tabulate<T>(view.rows(), view.cols(), view); }

    Dense<T> stored;
    tandem::MatrixView<T> view;
};

template <class T>
struct InDevice {
    explicit InDevice(const Dense<T>& a, bool /*second*/ = false) : view(InHost<T>(a).view) {}

    Dense<T> dense() const {
        InHost<T> a(Dense<T>{int(view.rows()), int(view.cols())});
        tandem::getmatrix(view, a.view);
        return a.stored;
    }

    tandem::DeviceMatrix<T> view;
};

}  // namespace problems
