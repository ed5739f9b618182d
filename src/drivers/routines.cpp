// The entries for LU, QR and copies.
#include "drivers/routines.hpp"

#include "drivers/gels.hpp"
#include "drivers/geqrf.hpp"
#include "drivers/geqrs.hpp"
#include "drivers/getrf.hpp"
#include "drivers/getrs.hpp"
#include "drivers/inverse.hpp"
#include "drivers/orgqr.hpp"

namespace tandem {
namespace {

// getrf is gesv without right-hand sides.
template <Scalar T>
int run_gesv(Call& call, Operand<T> a, Pivot* ipiv, Operand<T> b) {
    Context context(call, a.space);
    Residency<T> matrix(context, a);
    Residency<T> sides(context, b);
    const auto pivots = context.workspace.device_vector<Pivot>(std::min(a.rows, a.cols));
    lu::Workspace<T> workspace(context, a.rows, pivots.size);
    const int info = getrf(context, workspace, matrix, pivots);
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
int run_getri(Call& call, Operand<T> a, const Pivot* ipiv) {
    Context context(call, a.space);
    Residency<T> matrix(context, a);
    return conclude(getri(context, matrix, load_array(context, ipiv, a.rows)), context, matrix);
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
int run_orgqr(Call& call, Operand<T> a, Index reflectors, const T* tau) {
    Context context(call, a.space);
    Residency<T> matrix(context, a);
    orgqr(context, matrix, load_array(context, tau, reflectors));
    return conclude(0, context, matrix);
}

template <Scalar T>
int run_ormqr(Call& call, Side side, Op op, Operand<const T> a, const T* tau, Operand<T> c) {
    Context context(call, a.space);
    Residency<const T> reflectors(context, a);
    Residency<T> matrix(context, c);
    ormqr(context, side, op, reflectors, load_array(context, tau, a.cols), matrix);
    return conclude(0, context, matrix);
}

template <Scalar T>
int run_gels(Call& call, Op op, Operand<T> a, Operand<T> b) {
    Context context(call, a.space);
    Residency<T> matrix(context, a);
    Residency<T> sides(context, b);
    return conclude(gels(context, op, matrix, sides), context, matrix, sides);
}

template <Scalar T>
void set_matrix(Call& call, Operand<const T> source, Operand<T> target) {
    Context context(call, Space::device);
    Ferry<T> ferry(context.crew, context.workspace, context.timeline, Ferry<T>::for_matrix(context.plan, source));
    ferry.upload(source, {{0, source.rows}, {0, source.cols}}, target.on_device()).wait();
}

template <Scalar T>
void get_matrix(Call& call, Operand<const T> source, Operand<T> target) {
    Context context(call, Space::device);
    Ferry<T> ferry(context.crew, context.workspace, context.timeline, Ferry<T>::for_matrix(context.plan, target));
    ferry.download(source.on_device(), target, {{0, target.rows}, {0, target.cols}}).wait();
}

}  // namespace

template <Scalar T>
void add_general_routines(Routines<T>& table) {
    table.getrf = run_getrf;
    table.getrs = run_getrs;
    table.gesv = run_gesv;
    table.getri = run_getri;
    table.geqrf = run_geqrf;
    table.geqrs = run_geqrs;
    table.orgqr = run_orgqr;
    table.ormqr = run_ormqr;
    table.gels = run_gels;
    table.set_matrix = set_matrix;
    table.get_matrix = get_matrix;
}

#define INSTANTIATE(T) template void add_general_routines(Routines<T>&);
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem
