// device/band.hpp for the simulator. The chase runs the kernel's own steps, one after another.
#include "device/band.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>
#include <vector>

#include "core/steps.hpp"
#include "device/bulge/bidiagonal_step.hpp"
#include "device/bulge/hermitian_step.hpp"
#include "host/lapack.hpp"
#include "launch.hpp"

namespace tandem::device {
namespace {

namespace bulge = kernels::bulge;
using kernels::Element;
using simulator::Engine;
using simulator::Launch;
using simulator::Shape;

constexpr const char* mismatch = "has sizes that do not match";

struct SerialThreads {
    static void each(auto phase) {
        for (int share = 0; share < bulge::shares; ++share) {
            for (int i = 0; i < bulge::order; ++i) phase(i, share);
        }
    }

    // In a warp's order.
    static auto sum(auto term) {
        std::array<decltype(term(0)), bulge::order> terms{};
        for (int i = 0; i < bulge::order; ++i) terms[i] = term(i);
        for (int half = bulge::order / 2; half > 0; half /= 2) {
            for (int i = 0; i < half; ++i) terms[i] = terms[i] + terms[i + half];
        }
        return terms[0];
    }
};

// Where the kernel would wait for ever, this throws.
template <typename E>
class CheckedMailboxes {
public:
    explicit CheckedMailboxes(int stations) : slots_(static_cast<std::size_t>(stations) * bulge::mailbox_slots) {}

    void send(int station, int slot, int sweep, E value) const { at(station, slot) = {sweep, value}; }

    E receive(int station, int slot, int sweep) const {
        if (at(station, slot).first != sweep)
            throw std::logic_error("the bulge chase awaits a message that is not sent");
        return at(station, slot).second;
    }

private:
    std::pair<int, E>& at(int station, int slot) const { return slots_.at(station * bulge::mailbox_slots + slot); }

    mutable std::vector<std::pair<int, E>> slots_;
};

template <typename T>
auto as_elements(HostMatrix<T> a) {
    using Plain = Element<std::remove_const_t<T>>;
    using E = std::conditional_t<std::is_const_v<T>, const Plain, Plain>;
    return kernels::MatrixRef<E>{reinterpret_cast<E*>(a.data), a.rows, a.cols, a.ld};
}

template <typename R>
kernels::VectorRef<R> as_elements(HostVector<R> x) {
    return {x.data, x.size, x.stride};
}

// The reflectors' triangle has its diagonal just above the matrix's.
template <typename T>
DeviceMatrix<T> triangle_of(BulgeReflectors<T> q) {
    return q.upper.empty() ? q.upper : q.upper({0, q.upper.rows - 1}, {1, q.upper.cols});
}

template <typename T>
HostMatrix<T> square_around(HostMatrix<T> triangle) {
    return triangle.empty()
               ? HostMatrix<T>{}
               : HostMatrix<T>{triangle.data - triangle.ld, triangle.rows + 1, triangle.cols + 1, triangle.ld};
}

template <Scalar T>
auto writes_reflectors(Launch& launch, BulgeReflectors<T> q, Index n) {
    launch.require(q.upper.empty() || q.upper.rows == n, mismatch);
    return as_elements(square_around(launch.writes(triangle_of(q), Shape::upper)));
}

// `reflectors` are in the order of the chase's members.
template <template <typename> class Chase, Scalar T>
void chase(Launch launch, Part triangle, DeviceMatrixIn<T> a, Index width, DeviceVector<Real<T>> d,
           DeviceVector<Real<T>> e, DeviceVector<T> work, auto... reflectors) {
    using E = Element<T>;
    launch.require(a.cols == a.rows && d.size == a.rows && e.size == a.rows - 1, mismatch);
    launch.require(work.size >= chase_work_size(a.rows), mismatch);
    launch.require(width <= bulge_order, "has too wide a band");
    launch.writes(work);
    const Chase<E> problem{{as_elements(launch.reads(a, simulator::shape_of(triangle))), triangle, width},
                           as_elements(launch.writes(d)),
                           as_elements(launch.writes(e)),
                           writes_reflectors(launch, reflectors, a.rows)...};
    launch.submit([problem] {
        const int count = bulge::station_count(problem.d.size);
        std::vector<bulge::Station<E>> stations(count);
        typename Chase<E>::Vectors vectors{};
        bulge::run(SerialThreads{}, CheckedMailboxes<E>(count), problem, stations.data(), vectors, 0, count);
    });
}

// z = (I - tau v v^H) z, where tau stands in place of v's leading 1.
template <Scalar T>
void reflect(HostVector<const T> v, HostVector<T> z) {
    T weight = z[0];
    for (Index i = 1; i < v.size; ++i) weight += conjugate(v[i]) * z[i];
    weight *= v[0];
    z[0] -= weight;
    for (Index i = 1; i < v.size; ++i) z[i] -= v[i] * weight;
}

// The columns of [U^H (Y - L R^H U) / 2; R^H U], from products = [L Y]^H U.
template <Scalar T>
std::vector<T> weights_of_pair(HostMatrix<const T> products) {
    const Index width = products.cols;
    const Index gathered = products.rows - width;
    std::vector<T> weights;
    for (Index j = 0; j < width; ++j) {
        const auto lower = [&](Index k) { return products(partner_of(k, gathered, width), j); };
        for (Index i = 0; i < width; ++i) {
            T correction = 0;
            for (Index k = 0; k < gathered; ++k) correction += conjugate(products(k, i)) * lower(k);
            weights.push_back((conjugate(products(gathered + j, i)) - correction) / Real<T>{2});
        }
        for (Index k = 0; k < gathered; ++k) weights.push_back(lower(k));
    }
    return weights;
}

}  // namespace

Index chase_work_size(Index n) { return n; }
Index bulge_product_work_size(Index n) { return n; }

template <Scalar T>
void hermitian_product(Queue& queue, Part triangle, DeviceMatrixIn<T> a, DeviceMatrixIn<T> u, DeviceMatrix<T> y) {
    if (y.empty()) return;
    Launch launch(queue, "hermitian_product", Engine::level3);
    launch.require(a.rows == y.rows && a.cols == y.rows && u.rows == y.rows && u.cols == y.cols, mismatch);
    launch.require(y.cols <= bulge_order, "has too many columns");
    launch.submit([=, a = launch.reads(a, simulator::shape_of(triangle)), u = launch.reads(u), y = launch.writes(y),
                   &lapack = simulator::machine().host_lapack()] {
        lapack.template call<T>(symbols::hemm, 'L', triangle, y.rows, y.cols, T{1}, a.data, a.ld, u.data, u.ld, T{0},
                                y.data, y.ld);
    });
}

template <Scalar T>
void reverse_panels(Queue& queue, Index width, DeviceMatrixIn<T> l, DeviceMatrix<T> r) {
    if (r.empty()) return;
    Launch launch(queue, "reverse_panels", Engine::transpose);
    launch.require(l.rows == r.rows && l.cols == r.cols && r.cols % width == 0, mismatch);
    launch.submit([width, l = launch.reads(l), r = launch.writes(r)] {
        for (Index j = 0; j < r.cols; ++j) std::copy_n(&l(0, partner_of(j, r.cols, width)), r.rows, &r(0, j));
    });
}

template <Scalar T>
void complete_pair(Queue& queue, DeviceMatrixIn<T> products, DeviceMatrix<T> l, DeviceMatrix<T> next) {
    Launch launch(queue, "complete_pair", Engine::level3);
    const Index width = products.cols;
    launch.require(l.cols == products.rows + width && l.cols % (2 * width) == 0 && next.rows == l.rows, mismatch);
    launch.require(width <= bulge_order && next.cols <= std::min(width, l.rows), "has too many columns");
    launch.submit([=, products = launch.reads(products), l = launch.writes(l), next = launch.writes(next),
                   &lapack = simulator::machine().host_lapack()] {
        const auto subtract = [&](const std::vector<T>& factor, Index depth, HostMatrix<T> c) {
            lapack.template call<T>(symbols::gemm, 'N', 'N', c.rows, c.cols, depth, T{-1}, l.data, l.ld, factor.data(),
                                    depth, T{1}, c.data, c.ld);
        };
        subtract(weights_of_pair(products), products.rows, l.columns({products.rows, l.cols}));
        if (next.empty()) return;
        std::vector<T> top;
        for (Index j = 0; j < next.cols; ++j) {
            for (Index k = 0; k < l.cols; ++k) top.push_back(conjugate(l(j, partner_of(k, l.cols, width))));
        }
        subtract(top, l.cols, next);
    });
}

template <Scalar T>
void chase_bulges(Queue& queue, Part triangle, DeviceMatrixIn<T> a, Index width, DeviceVector<Real<T>> d,
                  DeviceVector<Real<T>> e, BulgeReflectors<T> q, DeviceVector<T> work) {
    if (a.empty()) return;
    chase<bulge::HermitianChase>({queue, "chase_bulges", Engine::level3}, triangle, a, width, d, e, work, q);
}

template <Scalar T>
void chase_to_bidiagonal(Queue& queue, Part triangle, DeviceMatrixIn<T> a, Index width, DeviceVector<Real<T>> d,
                         DeviceVector<Real<T>> e, BulgeReflectors<T> q, BulgeReflectors<T> p, DeviceVector<T> work) {
    if (a.empty()) return;
    chase<bulge::BidiagonalChase>({queue, "chase_to_bidiagonal", Engine::level3}, triangle, a, width, d, e, work, p, q);
}

template <Scalar T>
void apply_bulge_reflectors(Queue& queue, BulgeReflectors<T> q, DeviceMatrix<T> z, DeviceVector<T> work) {
    if (z.empty()) return;
    Launch launch(queue, "apply_bulge_reflectors", Engine::level3);
    launch.require(q.upper.rows == z.rows && work.size >= bulge_product_work_size(z.rows), mismatch);
    launch.writes(work);
    launch.submit([v = square_around(launch.reads(DeviceMatrix<const T>(triangle_of(q)), Shape::upper)),
                   z = launch.writes(z), end = q.end_of_sweeps()] {
        for (Index r = end - 1; r > 0; --r) {
            for (const Range piece : blocks({0, z.rows - r}, bulge_order)) {
                for (Index j = 0; j < z.cols; ++j) {
                    reflect(v.column(z.rows - r)(piece), z.column(j)({r + piece.begin, r + piece.end}));
                }
            }
        }
    });
}

#define INSTANTIATE(T)                                                                                       \
    template void hermitian_product<T>(Queue&, Part, DeviceMatrixIn<T>, DeviceMatrixIn<T>, DeviceMatrix<T>); \
    template void reverse_panels<T>(Queue&, Index, DeviceMatrixIn<T>, DeviceMatrix<T>);                      \
    template void complete_pair<T>(Queue&, DeviceMatrixIn<T>, DeviceMatrix<T>, DeviceMatrix<T>);             \
    template void chase_bulges<T>(Queue&, Part, DeviceMatrixIn<T>, Index, DeviceVector<Real<T>>,             \
                                  DeviceVector<Real<T>>, BulgeReflectors<T>, DeviceVector<T>);               \
    template void chase_to_bidiagonal<T>(Queue&, Part, DeviceMatrixIn<T>, Index, DeviceVector<Real<T>>,      \
                                         DeviceVector<Real<T>>, BulgeReflectors<T>, BulgeReflectors<T>,      \
                                         DeviceVector<T>);                                                   \
    template void apply_bulge_reflectors<T>(Queue&, BulgeReflectors<T>, DeviceMatrix<T>, DeviceVector<T>);
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem::device
