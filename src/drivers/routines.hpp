// Joins the caller's arguments to the drivers. Each entry takes all its memory before any result goes home.
#pragma once

#include "drivers/common.hpp"
#include "drivers/seam.hpp"

namespace tandem {

// Each fills the entries of its own families.
template <Scalar T>
void add_general_routines(Routines<T>& table);
template <Scalar T>
void add_hermitian_routines(Routines<T>& table);
template <Scalar T>
void add_level3_routines(Routines<T>& table);

template <Scalar T>
Routines<T> routine_table() {
    Routines<T> table{};
    add_general_routines(table);
    add_hermitian_routines(table);
    add_level3_routines(table);
    return table;
}

namespace out_of_core {

template <Scalar T>
Routines<T> routine_table();

// The memory that a call may plan with on the current device.
std::size_t usable_bytes(std::size_t cap);

}  // namespace out_of_core

template <typename T>
DeviceVector<T> load_array(Context& context, const T* source, Index size) {
    const DeviceVector<T> copy = context.workspace.device_vector<T>(size);
    if (size > 0) copy_array(context.urgent, source, copy.data, size);
    return copy;
}

template <typename... Matrices>
int conclude(int info, Context& context, Matrices&... matrices) {
    context.join();
    (matrices.flush(), ...);
    return info;
}

}  // namespace tandem
