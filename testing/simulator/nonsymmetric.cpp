// device/nonsymmetric.hpp for the simulator, but for the sweeps.
#include "device/nonsymmetric.hpp"

#include "collectives.hpp"
#include "device/nonsymmetric/passes.hpp"
#include "device/nonsymmetric/vectors.hpp"
#include "tasks.hpp"

namespace tandem::device {
namespace {

using namespace kernels::nonsymmetric;
using kernels::Element;
using simulator::Engine;
using simulator::Launch;

constexpr const char* mismatch = "has sizes that do not match";

template <typename Work>
void submit_vectors(Launch& launch, Index vectors, const Work& work) {
    submit_tasks(launch, vectors, 1, [=](Index number, Index /*only*/) {
        typename Work::Shared shared;
        work(simulator::SerialBlock{}, shared, static_cast<int>(number));
    });
}

}  // namespace

template <Scalar T>
void mark_nonzeros(Queue& queue, DeviceMatrix<const T> a, DeviceMatrix<PatternWord> pattern) {
    Launch launch(queue, "mark_nonzeros", Engine::kernel);
    launch.require(!a.empty() && pattern.rows == ceil_div(a.rows, pattern_word_bits) && pattern.cols == a.cols,
                   mismatch);
    submit_tasks(launch, pattern.rows, pattern.cols,
                 MarkNonzeros<Element<T>>{plain(launch.reads(a)), plain(launch.writes(pattern))});
}

template <Scalar T>
void sum_lines(Queue& queue, DeviceMatrix<const T> a, DeviceVectorIn<Exponent> exponents, Range lines,
               DeviceMatrix<SumOfSquares<Real<T>>> sums) {
    Launch launch(queue, "sum_lines", Engine::kernel);
    launch.require(a.cols == a.rows && exponents.size == a.rows && lines.end <= a.rows, mismatch);
    launch.require(!sums.empty() && sums.rows == 2 * lines.size(), mismatch);
    const SumLines<Element<T>> task{plain(launch.reads(a)), plain(launch.reads(exponents)), lines,
                                    plain(launch.writes(sums))};
    submit_tasks(launch, sums.rows, sums.cols, task);
}

template <Scalar T>
void scale_similarly(Queue& queue, DeviceVectorIn<Exponent> exponents, DeviceMatrix<T> a) {
    Launch launch(queue, "scale_similarly", Engine::kernel);
    launch.require(!a.empty() && a.cols == a.rows && exponents.size == a.rows, mismatch);
    submit_tasks(launch, a.rows, a.cols,
                 ScaleSimilarly<Element<T>>{plain(launch.reads(exponents)), plain(launch.writes(a))});
}

template <Scalar T>
void column_sums(Queue& queue, DeviceMatrix<const T> a, DeviceVector<Real<T>> sums) {
    Launch launch(queue, "column_sums", Engine::kernel);
    launch.require(!a.empty() && sums.size == a.cols, mismatch);
    submit_tasks(launch, a.cols, 1, ColumnSums<Element<T>>{plain(launch.reads(a)), plain(launch.writes(sums))});
}

template <Scalar T>
void make_reflector(Queue& queue, DeviceVector<T> x, DeviceVector<T> tau, DeviceVector<T> v, DeviceVector<T> scaled_v) {
    Launch launch(queue, "make_reflector", Engine::kernel);
    launch.require(x.size > 0 && tau.size == 1 && v.size == x.size && scaled_v.size == x.size, mismatch);
    submit_vectors(launch, 1,
                   MakeReflector<Element<T>>{plain(launch.writes(x)), plain(launch.writes(tau)),
                                             plain(launch.writes(v)), plain(launch.writes(scaled_v))});
}

template <Scalar T>
void mark_splits(Queue& queue, DeviceMatrix<const T> h, DeviceVector<std::int32_t> splits) {
    Launch launch(queue, "mark_splits", Engine::kernel);
    launch.require(!h.empty() && h.cols == h.rows && splits.size == h.rows, mismatch);
    submit_tasks(launch, h.rows, 1, MarkSplits<Element<T>>{plain(launch.reads(h)), plain(launch.writes(splits))});
}

template <Scalar T>
void substitute_shifted(Queue& queue, Side side, DeviceMatrixIn<T> t, Range rows, SubstitutionScales<Real<T>> scales,
                        DeviceMatrix<T> x) {
    Launch launch(queue, "substitute_shifted", Engine::kernel);
    launch.require(t.cols == t.rows && x.rows == t.rows && x.cols == t.rows, mismatch);
    launch.require(!rows.empty() && rows.end <= t.rows && rows.size() <= most_substituted_rows, mismatch);
    const SubstituteShifted<Element<T>> work(side, plain(launch.reads(t)), rows, scales, plain(launch.writes(x)));
    submit_vectors(launch, work.vectors(), work);
}

template <Scalar T>
void normalize_eigenvectors(Queue& queue, Side side, Normalization normalization, DeviceMatrixIn<T> t,
                            DeviceVectorIn<Exponent> exponents, DeviceMatrixIn<T> source, DeviceMatrix<T> target) {
    Launch launch(queue, "normalize_eigenvectors", Engine::kernel);
    launch.require(!target.empty() && source.rows == target.rows && source.cols == target.cols, mismatch);
    launch.require(t.rows == target.cols && (exponents.size == 0 || exponents.size == target.rows), mismatch);
    const HostMatrix<T> output = launch.writes(target);
    const HostMatrix<const T> input = source.data == target.data ? output : launch.reads(source);
    submit_vectors(launch, target.cols,
                   NormalizeEigenvectors<Element<T>>{side, normalization, plain(launch.reads(t)),
                                                     plain(launch.reads(exponents)), plain(input), plain(output)});
}

#define INSTANTIATE(T)                                                                                                \
    template void mark_nonzeros<T>(Queue&, DeviceMatrix<const T>, DeviceMatrix<PatternWord>);                         \
    template void sum_lines<T>(Queue&, DeviceMatrix<const T>, DeviceVectorIn<Exponent>, Range,                        \
                               DeviceMatrix<SumOfSquares<Real<T>>>);                                                  \
    template void scale_similarly<T>(Queue&, DeviceVectorIn<Exponent>, DeviceMatrix<T>);                              \
    template void column_sums<T>(Queue&, DeviceMatrix<const T>, DeviceVector<Real<T>>);                               \
    template void make_reflector<T>(Queue&, DeviceVector<T>, DeviceVector<T>, DeviceVector<T>, DeviceVector<T>);      \
    template void mark_splits<T>(Queue&, DeviceMatrix<const T>, DeviceVector<std::int32_t>);                          \
    template void substitute_shifted<T>(Queue&, Side, DeviceMatrixIn<T>, Range, SubstitutionScales<Real<T>>,          \
                                        DeviceMatrix<T>);                                                             \
    template void normalize_eigenvectors<T>(Queue&, Side, Normalization, DeviceMatrixIn<T>, DeviceVectorIn<Exponent>, \
                                            DeviceMatrixIn<T>, DeviceMatrix<T>);
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem::device
