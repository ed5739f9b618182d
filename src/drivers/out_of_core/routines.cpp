// The entries for host matrices that do not fit on the device.
#include "drivers/routines.hpp"

#include <bit>

#include "drivers/out_of_core/cholesky.hpp"
#include "drivers/out_of_core/least_squares.hpp"
#include "drivers/out_of_core/lu.hpp"
#include "drivers/out_of_core/qr.hpp"
#include "transfer/pool.hpp"

namespace tandem::out_of_core {
namespace {

template <Scalar T>
int run_gesv(Call& call, Operand<T> a, Pivot* ipiv, Operand<T> b) {
    Context context(call, Space::host);
    Lu<T> lu(context, a);
    const int info = lu.factor();
    if (info == 0 && b.cols > 0) lu.solve(b);
    lu.conclude(ipiv);
    return info;
}

template <Scalar T>
int run_getrf(Call& call, Operand<T> a, Pivot* ipiv) {
    return run_gesv(call, a, ipiv, {});
}

template <Scalar T>
int run_posv(Call& call, Part triangle, Operand<T> a, Operand<T> b) {
    Context context(call, Space::host);
    Cholesky<T> cholesky(context, triangle, a);
    const int info = cholesky.factor();
    if (info == 0 && b.cols > 0) cholesky.solve(b);
    return info;
}

template <Scalar T>
int run_potrf(Call& call, Part triangle, Operand<T> a) {
    return run_posv(call, triangle, a, {});
}

template <Scalar T>
int run_geqrf(Call& call, Operand<T> a, T* tau) {
    Context context(call, Space::host);
    const auto scalars = context.workspace.device_vector<T>(std::min(a.rows, a.cols));
    Qr<T>(context, a.rows, scalars, Qr<T>::Factors::to_be_made, a.row_major()).factor(a);
    copy_array(context.urgent, scalars.data, tau, scalars.size);
    return conclude(0, context);
}

template <Scalar T>
int run_geqrs(Call& call, Operand<const T> a, const T* tau, Operand<T> b) {
    if (const int zero = first_zero_on_diagonal(a)) return zero;
    Context context(call, Space::host);
    Qr<T>(context, a.rows, load_array(context, tau, a.cols), Qr<T>::Factors::given, a.row_major()).fit(a, b);
    return 0;
}

template <Scalar T>
int run_gels(Call& call, Op op, Operand<T> a, Operand<T> b) {
    Context context(call, Space::host);
    return gels(context, op, a, b);
}

// The call's queues need room too. The rest is rounded down to a few bits, so that small changes in the free memory
// seldom change the slabs, and with them the rounding errors.
std::size_t spare_bytes() {
    const std::size_t free = device::free_bytes();
    const std::size_t spare = free - std::min(free / tuning::headroom_divisor, tuning::headroom_bytes);
    return spare - spare % std::max<std::size_t>(std::bit_floor(spare) / tuning::free_memory_levels, 1);
}

}  // namespace

std::size_t usable_bytes(std::size_t cap) {
    if (spare_bytes() >= cap) return cap;
    device_pool().release_idle();
    return std::min(cap, spare_bytes());
}

template <Scalar T>
Routines<T> routine_table() {
    Routines<T> table{};
    table.getrf = run_getrf;
    table.gesv = run_gesv;
    table.potrf = run_potrf;
    table.posv = run_posv;
    table.geqrf = run_geqrf;
    table.geqrs = run_geqrs;
    table.gels = run_gels;
    return table;
}

#define INSTANTIATE(T) template Routines<T> routine_table();
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem::out_of_core
