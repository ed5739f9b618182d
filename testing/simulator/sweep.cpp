// The sweeps of device/nonsymmetric.hpp for the simulator, in the kernels' rounds and windows.
#include <vector>

#include "device/nonsymmetric.hpp"
#include "device/nonsymmetric/views.hpp"
#include "launch.hpp"

namespace tandem::device {
namespace {

using namespace kernels::nonsymmetric;
using kernels::Element;
using kernels::MatrixRef;
using simulator::Engine;
using simulator::Launch;

constexpr const char* mismatch = "has sizes that do not match";

template <typename E>
void chase_window(const Sweep& sweep, int round, int chain, MatrixRef<E> h, MatrixRef<const E> shifts,
                  BulgeReflector<E>* reflectors) {
    const int start = Sweep::start(round, chain);
    if (!sweep.meets_matrix(start)) return;
    std::vector<E> window(std::size_t{Sweep::window} * Sweep::window);
    const auto for_each_entry = [&](auto visit) {
        const int end = std::min(start + Sweep::window, sweep.order);
        for (int j = std::max(start, 0); j < end; ++j) {
            for (int i = std::max(start, 0); i < end; ++i)
                visit(h(i, j), window[i - start + (j - start) * Sweep::window]);
        }
    };

    for_each_entry([](E& in_h, E& in_window) { in_window = in_h; });
    reflectors += sweep.first_reflector(round, chain);
    std::vector<BulgeStep<E>> steps;
    for (int s = 0; s < Sweep::round_steps; ++s) {
        steps.clear();
        for (int b = 0, bulge = chain * Sweep::chain_bulges; b < Sweep::chain_bulges; ++b, ++bulge) {
            const auto* own = bulge < sweep.bulges ? reinterpret_cast<const ShiftPair<E>*>(&shifts(0, bulge)) : nullptr;
            steps.emplace_back(sweep, window.data(), start, Sweep::place(s, b), own);
            steps.back().template reflect_rows<1>(0);
            *reflectors++ = steps.back().reflector();
        }
        for (const BulgeStep<E>& step : steps) step.template reflect_columns<1>(0);
    }
    for_each_entry([](E& in_h, E& in_window) { in_h = in_window; });
}

// A = Q^H A in some columns, or A = A Q in some rows, for one window's Q.
template <typename E>
void reflect(const Sweep& sweep, int round, int chain, const BulgeReflector<E>* reflectors, Side side, MatrixRef<E> a,
             Range vectors) {
    const int start = Sweep::start(round, chain);
    const Index along = side == Side::left ? 1 : a.ld;
    const Index across = side == Side::left ? a.ld : 1;
    for (int number = 0; number < Sweep::round_reflectors; ++number) {
        const int bulge = number % Sweep::chain_bulges;
        const int k = start + Sweep::place(number / Sweep::chain_bulges, bulge);
        if (k < 0 || k + 1 >= sweep.order || chain * Sweep::chain_bulges + bulge >= sweep.bulges) continue;
        const BulgeReflector<E>& kept = reflectors[sweep.first_reflector(round, chain) + number];
        const BulgeReflector<E> q = side == Side::left ? kept.conjugated() : kept;
        for (Index vector = vectors.begin; vector < vectors.end; ++vector) {
            E* const x = a.data + k * along + vector * across;
            E beyond{};
            q.apply(x[0], x[along], k + 2 < sweep.order ? x[2 * along] : beyond);
        }
    }
}

}  // namespace

template <Scalar T>
void chase_bulges(Queue& queue, DeviceMatrix<T> h, DeviceMatrixIn<T> shifts, DeviceVector<T> reflectors) {
    using E = Element<T>;
    const Sweep sweep{static_cast<int>(h.rows), static_cast<int>(shifts.cols)};
    Launch launch(queue, "chase_bulges", Engine::kernel);
    launch.require(h.rows >= 3 && h.cols == h.rows && shifts.rows == ShiftPair<E>::elements && shifts.cols > 0,
                   mismatch);
    launch.require(reflectors.size == sweep.stored_elements(), mismatch);
    launch.submit([sweep, h = plain(launch.writes(h)), shifts = plain(launch.reads(shifts)),
                   kept = reinterpret_cast<BulgeReflector<E>*>(launch.writes(reflectors).data)] {
        for (int round = 0; round < sweep.rounds(); ++round) {
            for (int chain = 0; chain < sweep.chains(); ++chain) chase_window(sweep, round, chain, h, shifts, kept);
            for (int chain = 0; chain < sweep.chains(); ++chain)
                reflect(sweep, round, chain, kept, Side::left, h, {Sweep::start(round, chain) + Sweep::window, h.cols});
            for (int chain = 0; chain < sweep.chains(); ++chain)
                reflect(sweep, round, chain, kept, Side::right, h, {0, Sweep::start(round, chain)});
        }
    });
}

template <Scalar T>
void apply_sweep(Queue& queue, Sweep sweep, DeviceVectorIn<T> reflectors, const Surroundings<T>& targets) {
    Launch launch(queue, "apply_sweep", Engine::kernel);
    launch.require(targets.above.cols == sweep.order && targets.beyond.rows == sweep.order, mismatch);
    launch.require(targets.z.cols == sweep.order && reflectors.size == sweep.stored_elements(), mismatch);
    launch.submit([sweep, kept = reinterpret_cast<const BulgeReflector<Element<T>>*>(launch.reads(reflectors).data),
                   above = plain(launch.writes(targets.above)), beyond = plain(launch.writes(targets.beyond)),
                   z = plain(launch.writes(targets.z))] {
        for (int round = 0; round < sweep.rounds(); ++round) {
            for (int chain = 0; chain < sweep.chains(); ++chain) {
                reflect(sweep, round, chain, kept, Side::right, above, {0, above.rows});
                reflect(sweep, round, chain, kept, Side::left, beyond, {0, beyond.cols});
                reflect(sweep, round, chain, kept, Side::right, z, {0, z.rows});
            }
        }
    });
}

#define INSTANTIATE(T)                                                                          \
    template void chase_bulges<T>(Queue&, DeviceMatrix<T>, DeviceMatrixIn<T>, DeviceVector<T>); \
    template void apply_sweep<T>(Queue&, Sweep, DeviceVectorIn<T>, const Surroundings<T>&);
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem::device
