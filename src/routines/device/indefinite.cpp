#include "routines/indefinite.hpp"

#include "drivers/condition/estimator.hpp"
#include "drivers/indefinite/sytrf.hpp"
#include "drivers/indefinite/sytri.hpp"
#include "routines/device/entry.hpp"

namespace tandem::routines {
namespace {

// The pivots may be on either side.
template <typename T>
auto load_factors(Context& context, BlockPlan plan, const IndefiniteFactors<T>& given, Residency<T>& matrix) {
    const Index n = given.a.rows;
    const indefinite::Factors<std::remove_const_t<T>> factors(context, plan, given.form, matrix.view());
    const HostVector<Pivot> pivots = context.workspace.pinned_vector<Pivot>(n);
    copy_array(context.urgent, given.pivots, pivots.data, n);
    context.urgent.synchronize();
    if (!are_block_pivots(given.form, pivots.data, n))
        throw bad_argument(given.pivots_position, std::string("(ipiv) ") + foreign_block_pivots);
    swaps_from_pivots(given.form, pivots.data, factors.swaps);
    matrix.need_all();
    factors.load();
    return factors;
}

}  // namespace

template <Scalar T>
int run(Context& context, const IndefiniteSystem<T>& routine, const indefinite::Plan& plan) {
    const Index n = routine.a.rows;
    Residency<T> matrix(context, routine.a, routine.form.triangle);
    Residency<T> rhs(context, routine.b);
    const indefinite::Factors<T> factors(context, routine.b.cols > 0 ? plan.solve : BlockPlan{}, routine.form,
                                         matrix.view());
    const HostVector<Pivot> pivots = context.workspace.pinned_vector<Pivot>(n);
    const indefinite::Factorization<T> factorization(context, plan, routine.form, n);

    // Which NaN or Inf LAPACK names in info, if any, depends on its version and its blocks.
    if (context.call.host_may_take_over) {
        const Magnitude<T> magnitude(context, n);
        matrix.need_all();
        if (std::isinf(magnitude.of_hermitian(routine.form.triangle, matrix.view()))) context.prefer_host("not-finite");
    }
    factorization.factor(matrix, factors.swaps);
    factors.load();
    const int info = factors.first_singular(true);
    if (info == 0 && routine.b.cols > 0) {
        rhs.need_all();
        factors.solve(rhs.view());
        rhs.finished(context.urgent);
    }
    pivots_from_swaps(routine.form, factors.swaps, pivots.data);
    copy_array(context.urgent, pivots.data, routine.pivots, n);
    return conclude(info, context, matrix, rhs);
}

template <Scalar T>
int run(Context& context, const IndefiniteSubstitution<T>& routine, BlockPlan plan) {
    Residency<const T> matrix(context, routine.factors.a, routine.factors.form.triangle);
    Residency<T> rhs(context, routine.b);
    const auto factors = load_factors(context, plan, routine.factors, matrix);

    rhs.need_all();
    factors.solve(rhs.view());
    rhs.finished(context.urgent);
    return conclude(0, context, rhs);
}

template <Scalar T>
int run(Context& context, const IndefiniteInverse<T>& routine, BlockPlan plan) {
    Residency<T> matrix(context, routine.factors.a, routine.factors.form.triangle);
    const auto factors = load_factors(context, plan, routine.factors, matrix);
    return conclude(indefinite::sytri(context, plan, factors, matrix), context, matrix);
}

// As in LAPACK, a complex symmetric matrix stands in for its adjoint too.
template <Scalar T>
int run(Context& context, const IndefiniteCondition<T>& routine, BlockPlan plan) {
    const auto answer = [&](Real<T> rcond) {
        *routine.rcond = rcond;
        return 0;
    };
    if (routine.norm == 0) return answer(0);
    Residency<const T> matrix(context, routine.factors.a, routine.factors.form.triangle);
    const InverseNorm<T> estimator(context, routine.factors.a.rows);
    const auto factors = load_factors(context, plan, routine.factors, matrix);
    if (factors.first_singular() > 0) return answer(0);

    const Real<T> inverse_norm = estimator.estimate([&](Op /*op*/, DeviceMatrix<T> x) { factors.solve(x); });
    if (std::isinf(inverse_norm)) context.prefer_host("not-finite");  // LAPACK's sycon may answer 0 or NaN
    return answer(reciprocal_condition(routine.norm, inverse_norm));
}

void add_indefinite(DeviceTable& table) { add_entries<TANDEM_INDEFINITE_ROUTINES>(table); }

}  // namespace tandem::routines
