// ScaLAPACK's block-cyclic distribution. Indices count from 0.
#pragma once

#include <algorithm>

#include "core/matrix.hpp"

namespace tandem::scalapack {

// How a matrix is dealt out to a grid of processes, in blocks.
struct Descriptor {
    static constexpr int block_cyclic = 1;

    int type, context;
    int rows, cols;
    int block_rows, block_cols;
    int first_process_row, first_process_col;
    int ld;
};

// A matrix's rows or its columns, as one process sees them.
struct Axis {
    Index size;
    Index block;
    int first_process;
    int processes;
    int own;

    bool is_valid() const { return block > 0 && first_process >= 0 && first_process < processes; }
    bool holds(Range range) const { return range.begin >= 0 && !range.empty() && range.end <= size; }
    int owner(Index i) const { return static_cast<int>((first_process + i / block) % processes); }
    Axis seen_by(int process) const { return {size, block, first_process, processes, process}; }

    // How many before i are this process's. If i is too, that is its local index.
    Index local(Index i) const {
        const Index round = block * processes;
        return i / round * block + std::clamp<Index>(i % round - first_block() * block, 0, block);
    }
    Range local(Range range) const { return {local(range.begin), local(range.end)}; }

    Index global(Index local_index) const {
        return (local_index / block * processes + first_block()) * block + local_index % block;
    }

private:
    Index first_block() const { return (own - first_process + processes) % processes; }
};

// A run of those rows or columns.
struct Stretch {
    Axis axis;
    Range range;

    Index offset_in_block() const { return range.begin % axis.block; }

    bool is_aligned_with(const Stretch& other) const {
        return axis.block == other.axis.block && offset_in_block() == other.offset_in_block() &&
               axis.owner(range.begin) == other.axis.owner(other.range.begin);
    }

    // The most that one process has.
    Index largest_share() const {
        Index most = 0;
        for (int process = 0; process < axis.processes; ++process)
            most = std::max(most, axis.seen_by(process).local(range).size());
        return most;
    }
};

// What ScaLAPACK calls sub(A).
template <Scalar T>
struct Submatrix {
    HostMatrix<T> local;  // this process's part of the whole matrix
    Stretch rows;
    Stretch cols;

    // Whether the diagonal runs through the blocks' own, as ScaLAPACK's reductions require.
    bool has_square_blocks() const {
        return rows.axis.block == cols.axis.block && rows.offset_in_block() == cols.offset_in_block();
    }
};

}  // namespace tandem::scalapack
