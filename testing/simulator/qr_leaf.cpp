// device/qr_leaf.hpp for the simulator: each operation declares its accesses and defers its twin in qr_reference.hpp.
#include "device/qr_leaf.hpp"

#include "launch.hpp"
#include "qr_reference.hpp"

namespace tandem::device {
namespace {

using simulator::Engine;
using simulator::Launch;

void require_squares(const Launch& launch, Index order, auto... squares) {
    launch.require(order >= 1 && order <= widest_qr_leaf, "has a leaf that is empty or too wide");
    launch.require(((squares.rows == order && squares.cols == order) && ...), "has sizes that do not match");
}

template <Scalar T>
void require_leaf(const Launch& launch, DeviceMatrix<T> a, DeviceVector<T> tau, DeviceMatrix<T> v) {
    launch.require(a.rows >= a.cols && v.rows == a.rows && v.cols == a.cols && tau.size == a.cols,
                   "has sizes that do not match");
}

}  // namespace

template <Scalar T>
void propose_qr(Queue& queue, DeviceMatrixIn<T> a, const QrProposal<T>& proposal) {
    Launch launch(queue, "propose_qr", Engine::level3);
    require_squares(launch, a.cols, proposal.top, proposal.multiplier, proposal.t);
    launch.submit([a = launch.reads(a), verdict = launch.writes(proposal.verdict), top = launch.writes(proposal.top),
                   multiplier = launch.writes(proposal.multiplier),
                   t = launch.writes(proposal.t)] { verdict[0] = reference::propose_qr(a, top, multiplier, t); });
}

template <Scalar T>
void complete_qr(Queue& queue, const QrProposal<T>& proposal, DeviceMatrix<T> a, DeviceVector<T> tau, DeviceMatrix<T> v,
                 Same<Real<T>> negligible) {
    Launch launch(queue, "complete_qr", Engine::level3);
    require_squares(launch, a.cols, proposal.top, proposal.multiplier, proposal.t);
    require_leaf(launch, a, tau, v);
    launch.submit([verdict = launch.reads(DeviceVector<const Verdict>(proposal.verdict)),
                   top = launch.reads(DeviceMatrix<const T>(proposal.top)),
                   multiplier = launch.reads(DeviceMatrix<const T>(proposal.multiplier)), t = launch.writes(proposal.t),
                   a = launch.writes(a), tau = launch.writes(tau), v = launch.writes(v),
                   negligible] { reference::complete_qr(verdict[0], top, multiplier, t, a, tau, v, negligible); });
}

template <Scalar T>
void accept_qr(Queue& queue, const QrProposal<T>& proposal, DeviceMatrix<T> a, DeviceVector<T> tau, DeviceMatrix<T> v) {
    Launch launch(queue, "accept_qr", Engine::level3);
    require_squares(launch, a.cols, proposal.top, proposal.multiplier, proposal.t);
    require_leaf(launch, a, tau, v);
    launch.submit([top = launch.reads(DeviceMatrix<const T>(proposal.top)),
                   multiplier = launch.reads(DeviceMatrix<const T>(proposal.multiplier)),
                   t = launch.reads(DeviceMatrix<const T>(proposal.t)), a = launch.writes(a), tau = launch.writes(tau),
                   v = launch.writes(v)] { reference::accept_qr(top, multiplier, t, a, tau, v); });
}

template <Scalar T>
void factor_short_qr(Queue& queue, DeviceMatrix<T> a, DeviceVector<T> tau, DeviceMatrix<T> v, DeviceMatrix<T> t,
                     Same<Real<T>> negligible) {
    Launch launch(queue, "factor_short_qr", Engine::kernel);
    require_squares(launch, a.cols, t);
    launch.require(a.rows <= tallest_short_qr_leaf<T>, "has a leaf that is too tall");
    require_leaf(launch, a, tau, v);
    launch.submit([a = launch.writes(a), tau = launch.writes(tau), v = launch.writes(v), t = launch.writes(t),
                   negligible] { reference::factor_leaf(a, tau, v, t, negligible); });
}

#define INSTANTIATE(T)                                                                                            \
    template void propose_qr<T>(Queue&, DeviceMatrixIn<T>, const QrProposal<T>&);                                 \
    template void complete_qr<T>(Queue&, const QrProposal<T>&, DeviceMatrix<T>, DeviceVector<T>, DeviceMatrix<T>, \
                                 Real<T>);                                                                        \
    template void accept_qr<T>(Queue&, const QrProposal<T>&, DeviceMatrix<T>, DeviceVector<T>, DeviceMatrix<T>);  \
    template void factor_short_qr<T>(Queue&, DeviceMatrix<T>, DeviceVector<T>, DeviceMatrix<T>, DeviceMatrix<T>,  \
                                     Real<T>);
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem::device
