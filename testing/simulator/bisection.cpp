// Bisection for the simulator. It runs the kernels' own functions, for one value after another.
#include "collectives.hpp"
#include "device/bidiagonal.hpp"
#include "device/bidiagonal/golub_kahan.hpp"
#include "device/tridiagonal.hpp"
#include "device/tridiagonal/small_eigenvalues.hpp"
#include "launch.hpp"

namespace tandem::device {
namespace {

constexpr int bisection_points = 2;

void narrow(auto& bracket, auto is_below) {
    int points_below = 0;
    for (int point = 1; point <= bisection_points; ++point) points_below += is_below(point) ? 1 : 0;
    bracket.narrow(points_below);
}

// Of the scaled matrix.
template <bool steep>
int count_below(double x, Index order, HostVector<tridiagonal::SturmRow> rows) {
    tridiagonal::SturmCount<steep> sturm(x);
    for (Index i = 0; i < tridiagonal::sturm_rows(order); i += tridiagonal::sturm_run) sturm.take_run(&rows[i]);
    return sturm.count();
}

template <typename R>
double find_eigenvalue(auto t, const tridiagonal::SturmSummary& summary, HostVector<tridiagonal::SturmRow> rows,
                       Index j) {
    tridiagonal::Bracket bracket(bisection_points);
    for (int pass = bracket.passes(); pass > 0 || bracket.lacks_digits<R>(summary); --pass) {
        narrow(bracket, [&](int point) {
            const double x = bracket.point(point);
            return (summary.is_steep ? count_below<true>(x, t.order(), rows)
                                     : count_below<false>(x, t.order(), rows)) <= j;
        });
    }
    const double bound = tridiagonal::refinement_bound<R>(summary);
    if (std::abs(bracket.middle()) >= bound) return bracket.middle();

    const auto by_count = [&](double x) {
        return tridiagonal::count_negative_pivots(t.order(), rows.data, summary, x) <= j;
    };
    tridiagonal::FineBracket fine(bisection_points, bracket.middle(), bound);
    while (!fine.is_closed()) narrow(fine, [&](int point) { return fine.is_below(point, by_count); });
    return fine.result();
}

template <template <typename> typename Form, typename R>
void bisect_form(Queue& queue, DeviceVectorIn<R> d, DeviceVectorIn<R> e, const SturmTable& table,
                 DeviceVector<R> values) {
    if (d.size == 0) return;
    simulator::Launch launch(queue, "bisect", simulator::Engine::kernel);
    const Form<HostVector<const R>> t{launch.reads(d), launch.reads(e)};
    launch.require(
        e.size == d.size - 1 && values.size == d.size && table.rows.size == tridiagonal::sturm_table_size(t.order()),
        "has sizes that do not match");
    launch.submit([t, rows = launch.writes(table.rows), summary = launch.writes(table.summary).data,
                   values = launch.writes(values)] {
        tridiagonal::tabulate(simulator::SerialBlock{}, t, rows.data, summary);

        for (Index j = 0; j < values.size; ++j) {
            if (summary->is_diagonal) {
                tridiagonal::place_diagonal_entry(simulator::OneLane{}, t, j, values);
            } else {
                const double value = find_eigenvalue<R>(t, *summary, rows, t.order() - values.size + j);
                values[j] = static_cast<R>(t.result(value, summary->scale));
            }
        }
    });
}

}  // namespace

template <std::floating_point R>
void bisect(Queue& queue, DeviceVectorIn<R> d, DeviceVectorIn<R> e, const SturmTable& table, DeviceVector<R> values) {
    bisect_form<tridiagonal::Symmetric>(queue, d, e, table, values);
}

template <std::floating_point R>
void bisect_bidiagonal(Queue& queue, DeviceVectorIn<R> d, DeviceVectorIn<R> e, const SturmTable& table,
                       DeviceVector<R> values) {
    bisect_form<bidiagonal::GolubKahan>(queue, d, e, table, values.reversed());
}

#define INSTANTIATE(R)                                                                                         \
    template void bisect<R>(Queue&, DeviceVectorIn<R>, DeviceVectorIn<R>, const SturmTable&, DeviceVector<R>); \
    template void bisect_bidiagonal<R>(Queue&, DeviceVectorIn<R>, DeviceVectorIn<R>, const SturmTable&,        \
                                       DeviceVector<R>);
INSTANTIATE(float)
INSTANTIATE(double)

}  // namespace tandem::device
