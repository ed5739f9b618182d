// A grid of processes, and the few kinds of message that Tandem sends in one. BLACS carries them all.
#pragma once

#include <span>

#include "interfaces/scalapack/displaced.hpp"
#include "interfaces/scalapack/distribution.hpp"

namespace tandem::scalapack {

struct Process {
    int row;
    int col;

    bool operator==(const Process&) const = default;
};

// A reason is one of the log's words for leaving a call to ScaLAPACK, and null if there is none.
struct Vote {
    const char* reason = nullptr;
    Index number = 0;  // fits in 31 bits
};

class Grid {
public:
    Grid(const Blacs& blacs, int context) : blacs_(blacs), context_(context) {
        blacs.grid_info(&context, &rows_, &cols_, &own_.row, &own_.col);
    }

    int context() const { return context_; }
    int rows() const { return rows_; }
    int cols() const { return cols_; }
    int size() const { return rows_ * cols_; }
    Process own() const { return own_; }
    bool has_this_process() const { return own_.row >= 0 && own_.row < rows_ && own_.col >= 0 && own_.col < cols_; }

    // Processes are numbered along the rows.
    Process process(int number) const { return {number / cols_, number % cols_}; }
    int own_number() const { return own_.row * cols_ + own_.col; }

    Axis down(const Descriptor& d) const { return {d.rows, d.block_rows, d.first_process_row, rows_, own_.row}; }
    Axis across(const Descriptor& d) const { return {d.cols, d.block_cols, d.first_process_col, cols_, own_.col}; }

    // Every process calls these, and gets the same result. No number may be negative where the largest is kept.
    void keep_largest(std::span<int> integers) const;
    void keep_largest_reals(void* reals, Index count) const;
    void add_up_reals(void* reals, Index count) const;
    Vote agree(Vote own) const;  // on one of the reasons that were given, and on the largest number
    void broadcast(void* reals, Index count, Process source) const;

    // A send returns at once, and BLACS keeps a copy of the data until it has been received.
    template <Scalar T>
    void send(HostMatrix<T> a, Process target) const {
        const int m = static_cast<int>(a.rows), n = static_cast<int>(a.cols), ld = static_cast<int>(a.ld);
        blacs_.send(&context_, &m, &n, a.data, &ld, &target.row, &target.col);
    }

    template <Scalar T>
    void receive(HostMatrix<T> a, Process source) const {
        const int m = static_cast<int>(a.rows), n = static_cast<int>(a.cols), ld = static_cast<int>(a.ld);
        blacs_.receive(&context_, &m, &n, a.data, &ld, &source.row, &source.col);
    }

    void send_receipt(Process target) const;
    void await_receipt(Process source) const;

private:
    const Blacs& blacs_;
    int context_;
    int rows_ = -1;
    int cols_ = -1;
    Process own_{-1, -1};
};

}  // namespace tandem::scalapack
