// Joins the caller's arguments to the drivers. Each entry takes all its memory before any result goes home.
#include "drivers/routines.hpp"

#include "drivers/geqrf.hpp"
#include "drivers/geqrs.hpp"
#include "drivers/getrf.hpp"
#include "drivers/getrs.hpp"
#include "drivers/heevd.hpp"

namespace tandem {
namespace {

template <typename T>
DeviceVector<T> load_array(Context& context, const T* source, Index size) {
    const DeviceVector<T> copy = context.workspace.device_vector<T>(size);
    copy_array(context.urgent, source, copy.data, size);
    return copy;
}

template <typename... Matrices>
int conclude(int info, Context& context, Matrices&... matrices) {
    context.join();
    (matrices.flush(), ...);
    return info;
}

// getrf is gesv without right-hand sides.
template <Scalar T>
int run_gesv(Call& call, Operand<T> a, Pivot* ipiv, Operand<T> b) {
    Context context(call, a.space);
    Residency<T> matrix(context, a);
    Residency<T> sides(context, b);
    const auto pivots = context.workspace.device_vector<Pivot>(std::min(a.rows, a.cols));
    const int info = getrf(context, matrix, pivots);
    if (info == 0 && b.cols > 0) {
        sides.need_all();
        getrs(context.urgent, Op::none, matrix.view(), pivots, sides.view());
        sides.finished(context.urgent);
    }
    copy_array(context.urgent, pivots.data, ipiv, pivots.size);
    return conclude(info, context, matrix, sides);
}

template <Scalar T>
int run_getrf(Call& call, Operand<T> a, Pivot* ipiv) {
    return run_gesv(call, a, ipiv, {});
}

template <Scalar T>
int run_getrs(Call& call, Op op, Operand<const T> a, const Pivot* ipiv, Operand<T> b) {
    Context context(call, a.space);
    Residency<const T> factors(context, a);
    Residency<T> sides(context, b);
    const DeviceVector<Pivot> pivots = load_array(context, ipiv, a.rows);
    factors.need_all();
    sides.need_all();
    getrs(context.urgent, op, factors.view(), pivots, sides.view());
    sides.finished(context.urgent);
    return conclude(0, context, sides);
}

template <Scalar T>
int run_geqrf(Call& call, Operand<T> a, T* tau) {
    Context context(call, a.space);
    Residency<T> matrix(context, a);
    const auto scalars = context.workspace.device_vector<T>(std::min(a.rows, a.cols));
    geqrf(context, matrix, scalars);
    copy_array(context.urgent, scalars.data, tau, scalars.size);
    return conclude(0, context, matrix);
}

template <Scalar T>
int run_geqrs(Call& call, Operand<const T> a, const T* tau, Operand<T> b) {
    Context context(call, a.space);
    Residency<const T> factors(context, a);
    Residency<T> sides(context, b);
    return conclude(geqrs(context, factors, load_array(context, tau, a.cols), sides), context, sides);
}

template <Scalar T>
int run_heevd(Call& call, bool vectors, Part triangle, Operand<T> a, Real<T>* w) {
    Context context(call, a.space);
    Residency<T> matrix(context, a, triangle);
    return conclude(heevd(context, vectors, triangle, matrix, w), context, matrix);
}

// A mover serves both directions, and writes only to the target.
template <Scalar T>
Operand<T> writable(Operand<const T> a) {
    return {const_cast<T*>(a.data), a.rows, a.cols, a.ld, a.layout};
}

template <Scalar T>
void set_matrix(Call& call, Operand<const T> source, Operand<T> target) {
    Context context(call, Space::device);
    Mover<T> mover(context.crew, context.workspace, context.plan, writable(source), target.on_device());
    mover.upload({0, target.rows}, {0, target.cols}).wait();
}

template <Scalar T>
void get_matrix(Call& call, Operand<const T> source, Operand<T> target) {
    Context context(call, Space::device);
    Mover<T> mover(context.crew, context.workspace, context.plan, target, writable(source).on_device());
    mover.download({0, target.rows}, {0, target.cols}).wait();
}

}  // namespace

template <Scalar T>
Routines<T> routine_table() {
    return {run_getrf<T>, run_getrs<T>, run_gesv<T>,   run_geqrf<T>,
            run_geqrs<T>, run_heevd<T>, set_matrix<T>, get_matrix<T>};
}

#define INSTANTIATE(T) template Routines<T> routine_table();
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem
