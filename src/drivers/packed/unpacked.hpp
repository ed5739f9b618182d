#pragma once

#include "core/packed.hpp"
#include "device/operations.hpp"
#include "drivers/common/phase.hpp"
#include "drivers/common/residency.hpp"

namespace tandem {

// A packed triangle as a square on the device. A host array crosses the bus as it lies, and the device moves each line
// to its place. The caller's array changes only in pack(), so the host may take over until then.
template <Scalar T>
class Unpacked {
public:
    // Takes its memory, and queues the unpacking on the urgent queue.
    Unpacked(Context& context, Operand<T> a, Part triangle)
        : context_(context),
          a_(a),
          triangle_(triangle),
          array_(context, {a.data, packed_size(a.rows), 1, packed_size(a.rows), Layout::column_major, a.space}),
          square_(context, context.workspace.device_matrix<T>(a.rows, a.rows)) {
        if (a.rows == 0) return;
        array_.need_all();
        const Phase phase(context, context.urgent, "unpack");
        for_each_line([&](DeviceMatrix<T> packed, DeviceMatrix<T> line) {
            device::copy(context.urgent, Op::none, packed, line);
        });
        if (a.row_major()) device::transpose_in_place(context.urgent, square_.view());
    }

    // All of it may be overwritten.
    Residency<T>& square() { return square_; }

    // Sends the triangle home, after the work on the urgent queue. The square is spent.
    void pack() {
        if (a_.rows == 0) return;
        device::Queue& queue = context_.urgent;
        const Phase phase(context_, queue, "pack");
        if (a_.row_major()) device::transpose_in_place(queue, square_.view());
        for_each_line(
            [&](DeviceMatrix<T> packed, DeviceMatrix<T> line) { device::copy(queue, Op::none, line, packed); });
        array_.finished(queue);
    }

    void flush() { array_.flush(); }

private:
    void for_each_line(auto visit) const {
        for_each_packed_line(a_, triangle_, [&](Index j, Range entries, Range places) {
            visit(as_column(array_.view().column(0)(places)), as_column(square_.view().column(j)(entries)));
        });
    }

    Context& context_;
    Operand<T> a_;
    Part triangle_;
    Residency<T> array_;
    Residency<T> square_;
};

}  // namespace tandem
