// Uses the 64-bit generic calls (cusolverDnX...) wherever there is one: NVIDIA's newer algorithms are behind them.
#include <bit>

#include "programs/peers/common.hpp"

namespace tandem::programs {
namespace {

template <Scalar T>
constexpr cudaDataType type = pick<T>(CUDA_R_32F, CUDA_R_64F, CUDA_C_32F, CUDA_C_64F);

// Copies share the memory, which lets a std::function own it.
template <typename T>
class Array {
public:
    explicit Array(std::size_t size) : size_(size) {
        void* pointer = nullptr;
        check(cudaMalloc(&pointer, std::max<std::size_t>(size, 1) * sizeof(T)));
        data_.reset(static_cast<T*>(pointer), cudaFree);
    }

    T* data() const { return data_.get(); }
    std::size_t size() const { return size_; }

    void upload(const std::vector<T>& values) const {
        check(cudaMemcpy(data(), values.data(), size_ * sizeof(T), cudaMemcpyHostToDevice));
    }
    std::vector<T> download() const {
        std::vector<T> values(size_);
        check(cudaMemcpy(values.data(), data(), size_ * sizeof(T), cudaMemcpyDeviceToHost));
        return values;
    }

private:
    std::size_t size_;
    std::shared_ptr<T> data_;
};

struct Workspace {
    Array<std::byte> device;
    std::vector<std::byte> host;
    Array<int> info{1};

    int wait_for_info() const { return info.download().front(); }
};

// `query` is a bufferSize call, and `arguments` are all of its but the last two.
Workspace make_workspace(auto query, auto... arguments) {
    std::size_t device_bytes = 0;
    std::size_t host_bytes = 0;
    check(query(arguments..., &device_bytes, &host_bytes));
    return {Array<std::byte>(device_bytes), std::vector<std::byte>(host_bytes)};
}

// `arguments` are all of the routine's but the workspace and info.
void launch(auto routine, Workspace& work, auto... arguments) {
    check(routine(arguments..., work.device.data(), work.device.size(), work.host.data(), work.host.size(),
                  work.info.data()));
}

// One of the older calls, whose arguments end in work, lwork and info, with the workspace that `query` asks for.
template <Scalar T>
std::function<int()> with_typed_workspace(auto query, auto routine, auto... arguments) {
    int length = 0;
    check(query(arguments..., &length));
    return [=, work = Array<T>(length), info = Array<int>(1)] {
        check(routine(arguments..., native(work.data()), length, info.data()));
        return info.download().front();
    };
}

#define QUERY_AND_ROUTINE(real, complex)                                                                       \
    pick<T>(cusolverDnS##real##_bufferSize, cusolverDnD##real##_bufferSize, cusolverDnC##complex##_bufferSize, \
            cusolverDnZ##complex##_bufferSize),                                                                \
        pick<T>(cusolverDnS##real, cusolverDnD##real, cusolverDnC##complex, cusolverDnZ##complex)

cublasOperation_t operation(char trans) {
    if (trans == 'N') return CUBLAS_OP_N;
    return trans == 'T' ? CUBLAS_OP_T : CUBLAS_OP_C;
}

cusolverEigMode_t eigen_mode(char jobz) { return jobz == 'V' ? CUSOLVER_EIG_MODE_VECTOR : CUSOLVER_EIG_MODE_NOVECTOR; }

// Has finished on return.
template <Scalar T>
void copy_on_device(DeviceMatrix<T> from, DeviceMatrix<T> to) {
    if (to.empty()) return;
    check(cudaMemcpy2D(to.data, to.ld * sizeof(T), from.data, from.ld * sizeof(T), to.rows * sizeof(T), to.cols,
                       cudaMemcpyDeviceToDevice));
    check(cudaStreamSynchronize(nullptr));
}

template <Scalar T>
class CusolverPeer final : public Cusolver<T> {
public:
    VendorCall<T> getrf(DeviceMatrix<T> a) override { return gesv(a, {}); }

    VendorCall<T> gesv(DeviceMatrix<T> a, DeviceMatrix<T> b) override {
        const Array<std::int64_t> pivots(std::min(a.rows, a.cols));
        const Array<int> solve_info(1);
        Workspace work = make_workspace(cusolverDnXgetrf_bufferSize, handle(), params(), a.rows, a.cols, type<T>,
                                        a.data, a.ld, type<T>);
        return [=, this](Vectors<T>& out) mutable {
            launch(cusolverDnXgetrf, work, handle(), params(), a.rows, a.cols, type<T>, a.data, a.ld, pivots.data(),
                   type<T>);
            if (!b.empty()) {
                check(cusolverDnXgetrs(handle(), params(), CUBLAS_OP_N, a.rows, b.cols, type<T>, a.data, a.ld,
                                       pivots.data(), type<T>, b.data, b.ld, solve_info.data()));
            }
            const std::vector<std::int64_t> wide = pivots.download();
            std::transform(wide.begin(), wide.end(), out.pivots.begin(), narrow);
            return work.wait_for_info();
        };
    }

    VendorCall<T> getrs(char trans, DeviceMatrix<T> a, DeviceMatrix<T> b) override {
        return [=, this, pivots = Array<std::int64_t>(a.rows), info = Array<int>(1)](Vectors<T>& in) {
            pivots.upload({in.pivots.begin(), in.pivots.end()});
            check(cusolverDnXgetrs(handle(), params(), operation(trans), a.rows, b.cols, type<T>, a.data, a.ld,
                                   pivots.data(), type<T>, b.data, b.ld, info.data()));
            return info.download().front();
        };
    }

    // cuSOLVER has no getri, so this solves with the identity. The transposed solve would need a transposition too.
    VendorCall<T> getri(DeviceMatrix<T> a) override {
        const Array<T> room(a.rows * a.rows);
        const DeviceMatrix<T> x{room.data(), a.rows, a.rows, a.rows};
        const Array<T> ones(a.rows);
        ones.upload(std::vector<T>(a.rows, T(1)));
        return [=, solve = getrs('N', a, x)](Vectors<T>& in) {
            check(cudaMemset(room.data(), 0, room.size() * sizeof(T)));
            copy_on_device<T>({ones.data(), 1, a.rows, 1}, as_row(x.diagonal()));
            const int info = solve(in);
            copy_on_device(x, a);
            return info;
        };
    }

    VendorCall<T> posv(char uplo, DeviceMatrix<T> a, DeviceMatrix<T> b) override {
        Workspace work = make_workspace(cusolverDnXpotrf_bufferSize, handle(), params(), fill_mode(uplo), a.rows,
                                        type<T>, a.data, a.ld, type<T>);
        return [=, this, solve = potrs(uplo, a, b)](Vectors<T>& unused) mutable {
            launch(cusolverDnXpotrf, work, handle(), params(), fill_mode(uplo), a.rows, type<T>, a.data, a.ld, type<T>);
            const int info = work.wait_for_info();
            return info != 0 || b.empty() ? info : solve(unused);
        };
    }

    VendorCall<T> potrs(char uplo, DeviceMatrix<T> a, DeviceMatrix<T> b) override {
        return [=, this, info = Array<int>(1)](Vectors<T>&) {
            check(cusolverDnXpotrs(handle(), params(), fill_mode(uplo), a.rows, b.cols, type<T>, a.data, a.ld, type<T>,
                                   b.data, b.ld, info.data()));
            return info.download().front();
        };
    }

    VendorCall<T> potri(char uplo, DeviceMatrix<T> a) override {
        const auto call = with_typed_workspace<T>(QUERY_AND_ROUTINE(potri, potri), handle(), fill_mode(uplo),
                                                  narrow(a.rows), native(a.data), narrow(a.ld));
        return [=](Vectors<T>&) { return call(); };
    }

    VendorCall<T> sysv(char uplo, DeviceMatrix<T> a, DeviceMatrix<T> b) override {
        const auto [query, routine] = std::pair(QUERY_AND_ROUTINE(sytrf, sytrf));
        const auto without_options = [query = query](auto handle, auto /*uplo*/, int n, auto* data, int ld,
                                                     int* /*ipiv*/,
                                                     int* length) { return query(handle, n, data, ld, length); };
        const Array<int> pivots(a.rows);
        const auto factor = with_typed_workspace<T>(without_options, routine, handle(), fill_mode(uplo), narrow(a.rows),
                                                    native(a.data), narrow(a.ld), pivots.data());
        return [=, solve = b.empty() ? nullptr : sytrs(uplo, a, b)](Vectors<T>& out) {
            const int info = factor();
            out.pivots = pivots.download();
            return info != 0 || !solve ? info : solve(out);
        };
    }

    VendorCall<T> sytrs(char uplo, DeviceMatrix<T> a, DeviceMatrix<T> b) override {
        const Array<std::int64_t> pivots(a.rows);
        Workspace work = make_workspace(cusolverDnXsytrs_bufferSize, handle(), fill_mode(uplo), a.rows, b.cols, type<T>,
                                        a.data, a.ld, pivots.data(), type<T>, b.data, b.ld);
        return [=, this](Vectors<T>& in) mutable {
            pivots.upload({in.pivots.begin(), in.pivots.end()});
            launch(cusolverDnXsytrs, work, handle(), fill_mode(uplo), a.rows, b.cols, type<T>, a.data, a.ld,
                   pivots.data(), type<T>, b.data, b.ld);
            return work.wait_for_info();
        };
    }

    VendorCall<T> trtri(char uplo, DeviceMatrix<T> a) override {
        Workspace work = make_workspace(cusolverDnXtrtri_bufferSize, handle(), fill_mode(uplo), CUBLAS_DIAG_NON_UNIT,
                                        a.rows, type<T>, a.data, a.ld);
        return [=, this](Vectors<T>&) mutable {
            launch(cusolverDnXtrtri, work, handle(), fill_mode(uplo), CUBLAS_DIAG_NON_UNIT, a.rows, type<T>, a.data,
                   a.ld);
            return work.wait_for_info();
        };
    }

    // cuSOLVER has no trtrs, so this is cuBLAS's trsm, with the first rows of a tall matrix.
    VendorCall<T> trtrs(char uplo, DeviceMatrix<T> a, DeviceMatrix<T> b) override {
        return [=, this](Vectors<T>&) {
            check(pick<T>(cublasStrsm, cublasDtrsm, cublasCtrsm, cublasZtrsm)(
                blas_.get(), CUBLAS_SIDE_LEFT, fill_mode(uplo), CUBLAS_OP_N, CUBLAS_DIAG_NON_UNIT, narrow(a.cols),
                narrow(b.cols), &one_, native(a.data), narrow(a.ld), native(b.data), narrow(b.ld)));
            check(cudaStreamSynchronize(nullptr));
            return 0;
        };
    }

    VendorCall<T> orgqr(DeviceMatrix<T> a) override {
        const Array<T> tau(a.cols);
        return with_tau(
            tau, with_typed_workspace<T>(QUERY_AND_ROUTINE(orgqr, ungqr), handle(), narrow(a.rows), narrow(a.cols),
                                         narrow(a.cols), native(a.data), narrow(a.ld), native(tau.data())));
    }

    VendorCall<T> ormqr(char side, char trans, DeviceMatrix<T> a, DeviceMatrix<T> c) override {
        const Array<T> tau(a.cols);
        return with_tau(
            tau, with_typed_workspace<T>(QUERY_AND_ROUTINE(ormqr, unmqr), handle(),
                                         side == 'L' ? CUBLAS_SIDE_LEFT : CUBLAS_SIDE_RIGHT, operation(trans),
                                         narrow(c.rows), narrow(c.cols), narrow(a.cols), native(a.data), narrow(a.ld),
                                         native(tau.data()), native(c.data), narrow(c.ld)));
    }

    VendorCall<T> geqrf(DeviceMatrix<T> a) override {
        const Array<T> tau(std::min(a.rows, a.cols));
        Workspace work = make_workspace(cusolverDnXgeqrf_bufferSize, handle(), params(), a.rows, a.cols, type<T>,
                                        a.data, a.ld, type<T>, tau.data(), type<T>);
        return [=, this](Vectors<T>& out) mutable {
            launch(cusolverDnXgeqrf, work, handle(), params(), a.rows, a.cols, type<T>, a.data, a.ld, type<T>,
                   tau.data(), type<T>);
            out.tau = tau.download();
            return work.wait_for_info();
        };
    }

    // cuSOLVER has no geqrs; this is the pair of calls that its manual gives for least squares.
    VendorCall<T> geqrs(DeviceMatrix<T> a, DeviceMatrix<T> b) override {
        return [reflect = ormqr('L', is_complex<T> ? 'C' : 'T', a, b), solve = trtrs('U', a, b)](Vectors<T>& in) {
            return reflect(in) + solve(in);
        };
    }

    VendorCall<T> syevd(char jobz, char uplo, DeviceMatrix<T> a) override {
        const cusolverEigMode_t job = eigen_mode(jobz);
        const Array<Real<T>> values(a.rows);
        Workspace work = make_workspace(cusolverDnXsyevd_bufferSize, handle(), params(), job, fill_mode(uplo), a.rows,
                                        type<T>, a.data, a.ld, type<Real<T>>, values.data(), type<T>);
        return [=, this](Vectors<T>& out) mutable {
            launch(cusolverDnXsyevd, work, handle(), params(), job, fill_mode(uplo), a.rows, type<T>, a.data, a.ld,
                   type<Real<T>>, values.data(), type<T>);
            out.values = values.download();
            return work.wait_for_info();
        };
    }

    VendorCall<T> syevdx(char jobz, char uplo, Index count, DeviceMatrix<T> a, DeviceMatrix<T> z) override {
        if (count == a.rows) return then_copy(syevd(jobz, uplo, a), a, z);
        const Array<Real<T>> values(a.rows);
        const auto found = std::make_shared<int>();
        const auto call =
            with_typed_workspace<T>(QUERY_AND_ROUTINE(syevdx, heevdx), handle(), eigen_mode(jobz), CUSOLVER_EIG_RANGE_I,
                                    fill_mode(uplo), narrow(a.rows), native(a.data), narrow(a.ld), Real<T>(0),
                                    Real<T>(0), 1, narrow(count), found.get(), values.data());
        return then_copy(with_values(values, [call, found] { return call(); }), a, z);
    }

    VendorCall<T> sygvdx(int itype, char jobz, char uplo, Index count, DeviceMatrix<T> a, DeviceMatrix<T> b,
                         DeviceMatrix<T> z) override {
        const auto kind = static_cast<cusolverEigType_t>(itype);
        const Array<Real<T>> values(a.rows);
        const auto found = std::make_shared<int>();
        const auto call =
            count == a.rows
                ? with_typed_workspace<T>(QUERY_AND_ROUTINE(sygvd, hegvd), handle(), kind, eigen_mode(jobz),
                                          fill_mode(uplo), narrow(a.rows), native(a.data), narrow(a.ld), native(b.data),
                                          narrow(b.ld), values.data())
                : with_typed_workspace<T>(QUERY_AND_ROUTINE(sygvdx, hegvdx), handle(), kind, eigen_mode(jobz),
                                          CUSOLVER_EIG_RANGE_I, fill_mode(uplo), narrow(a.rows), native(a.data),
                                          narrow(a.ld), native(b.data), narrow(b.ld), Real<T>(0), Real<T>(0), 1,
                                          narrow(count), found.get(), values.data());
        return then_copy(with_values(values, [call, found] { return call(); }), a, z);
    }

    VendorCall<T> geev([[maybe_unused]] DeviceMatrix<T> a, [[maybe_unused]] DeviceMatrix<T> right) override {
#if CUSOLVER_VERSION >= 11701
        if (a.empty()) return [](Vectors<T>&) { return 0; };
        const Array<T> values(support::Spectrum<T>::arrays * a.rows);
        const auto with_arguments = [=, this](auto use) {
            return use(handle(), params(), eigen_mode('N'), eigen_mode(right.empty() ? 'N' : 'V'), a.rows, type<T>,
                       a.data, a.ld, type<T>, values.data(), type<T>, nullptr, a.rows, type<T>, right.data,
                       std::max(right.ld, a.rows), type<T>);
        };
        Workspace work =
            with_arguments([](auto... arguments) { return make_workspace(cusolverDnXgeev_bufferSize, arguments...); });
        return [=](Vectors<T>& out) mutable {
            with_arguments([&](auto... arguments) { launch(cusolverDnXgeev, work, arguments...); });
            out.spectrum.stored = values.download();
            return work.wait_for_info();
        };
#else
        throw std::invalid_argument("this program was built with a cuSOLVER before 11.7.1, which has no geev");
#endif
    }

    // Xgesvdp gives V, so cuBLAS's geam makes V^H of it. It takes arrays for the vectors even where it returns none.
    VendorCall<T> gesvdp(DeviceMatrix<T> a, DeviceMatrix<T> u, DeviceMatrix<T> vt) override {
        const Index k = std::min(a.rows, a.cols);
        if (k == 0) return [](Vectors<T>&) { return 0; };
        const Owned v(a.cols, k);
        if (u.empty()) {
            const Owned unused(a.rows, k);
            return [unused, v, call = polar_svd('N', a, unused.view, v.view)](Vectors<T>& out) { return call(out); };
        }
        return [=, this, call = polar_svd('V', a, u, v.view)](Vectors<T>& out) {
            const int info = call(out);
            check(pick<T>(cublasSgeam, cublasDgeam, cublasCgeam, cublasZgeam)(
                blas_.get(), CUBLAS_OP_C, CUBLAS_OP_N, narrow(k), narrow(vt.cols), &one_, native(v.view.data),
                narrow(v.view.ld), &zero_, native(vt.data), narrow(vt.ld), native(vt.data), narrow(vt.ld)));
            check(cudaStreamSynchronize(nullptr));
            return info;
        };
    }

    // cuSOLVER has no gelsd, so this is X = V S^+ U^H B from its quickest SVD.
    VendorCall<T> gelsd(DeviceMatrix<T> a, DeviceMatrix<T> b, Real<T> rcond) override {
        const Index k = std::min(a.rows, a.cols);
        if (k == 0) return [](Vectors<T>&) { return 0; };
        const Owned u(a.rows, k);
        const Owned v(a.cols, k);
        const Owned c(k, b.cols);
        const Array<T> inverses(k);
        return [=, this, call = polar_svd('V', a, u.view, v.view)](Vectors<T>& out) {
            const int info = call(out);
            std::vector<T> kept(k);
            for (out.rank = 0; out.rank < k && out.values[out.rank] > rcond * out.values[0]; ++out.rank)
                kept[out.rank] = 1 / out.values[out.rank];
            inverses.upload(kept);
            multiply(CUBLAS_OP_C, u.view, b.corner(a.rows, b.cols), c.view);
            check(pick<T>(cublasSdgmm, cublasDdgmm, cublasCdgmm, cublasZdgmm)(
                blas_.get(), CUBLAS_SIDE_LEFT, narrow(k), narrow(b.cols), native(c.view.data), narrow(k),
                native(inverses.data()), 1, native(c.view.data), narrow(k)));
            multiply(CUBLAS_OP_N, v.view, c.view, b.corner(a.cols, b.cols));
            check(cudaStreamSynchronize(nullptr));
            return info;
        };
    }

    void laswp(DeviceMatrix<T> a, Index swaps, const Pivot* device_pivots) override {
        check(pick<T>(cusolverDnSlaswp, cusolverDnDlaswp, cusolverDnClaswp, cusolverDnZlaswp)(
            handle(), narrow(a.cols), native(a.data), narrow(a.ld), 1, narrow(swaps), device_pivots, 1));
    }

private:
    // A matrix that a call keeps alive.
    struct Owned {
        Owned(Index rows, Index cols) : memory(rows * cols), view{memory.data(), rows, cols, rows} {}

        Array<T> memory;
        DeviceMatrix<T> view;
    };

    // Xgesvdp shifts a nearly singular matrix. The checks see that in its results, so the shift itself is dropped.
    VendorCall<T> polar_svd(char jobz, DeviceMatrix<T> a, DeviceMatrix<T> u, DeviceMatrix<T> v) {
        constexpr int thin = 1;
        const Array<Real<T>> values(std::min(a.rows, a.cols));
        const auto with_arguments = [=, this](auto use) {
            return use(handle(), params(), eigen_mode(jobz), thin, a.rows, a.cols, type<T>, a.data, a.ld, type<Real<T>>,
                       values.data(), type<T>, u.data, u.ld, type<T>, v.data, v.ld, type<T>);
        };
        Workspace work = with_arguments(
            [](auto... arguments) { return make_workspace(cusolverDnXgesvdp_bufferSize, arguments...); });
        return [=](Vectors<T>& out) mutable {
            double shift = 0;
            const auto routine = [&](auto... arguments) { return cusolverDnXgesvdp(arguments..., &shift); };
            with_arguments([&](auto... arguments) { launch(routine, work, arguments...); });
            out.values = values.download();
            return work.wait_for_info();
        };
    }

    // C = op(A) B.
    void multiply(cublasOperation_t op, DeviceMatrix<T> a, DeviceMatrix<T> b, DeviceMatrix<T> c) const {
        check(pick<T>(cublasSgemm, cublasDgemm, cublasCgemm, cublasZgemm)(
            blas_.get(), op, CUBLAS_OP_N, narrow(c.rows), narrow(c.cols), narrow(b.rows), &one_, native(a.data),
            narrow(a.ld), native(b.data), narrow(b.ld), &zero_, native(c.data), narrow(c.ld)));
    }

    static VendorCall<T> with_tau(const Array<T>& tau, const std::function<int()>& call) {
        return [=](Vectors<T>& in) {
            tau.upload(in.tau);
            return call();
        };
    }

    // Gives as many values as the output has room for.
    static VendorCall<T> with_values(const Array<Real<T>>& values, const std::function<int()>& call) {
        return [=](Vectors<T>& out) {
            const int info = call();
            std::copy_n(values.download().begin(), out.values.size(), out.values.begin());
            return info;
        };
    }

    static VendorCall<T> then_copy(const VendorCall<T>& call, DeviceMatrix<T> from, DeviceMatrix<T> to) {
        return [=](Vectors<T>& out) {
            const int info = call(out);
            copy_on_device(from, to);
            return info;
        };
    }

    cusolverDnHandle_t handle() const { return handle_.get(); }
    cusolverDnParams_t params() const { return params_.get(); }

    std::shared_ptr<cusolverDnContext> handle_ = make_handle(cusolverDnCreate, cusolverDnDestroy);
    std::shared_ptr<cusolverDnParams> params_ = make_handle(cusolverDnCreateParams, cusolverDnDestroyParams);
    std::shared_ptr<cublasContext> blas_ = make_handle(cublasCreate, cublasDestroy);
    const Native<T> one_ = std::bit_cast<Native<T>>(T(1));
    const Native<T> zero_{};
};

}  // namespace

template <Scalar T>
std::unique_ptr<Cusolver<T>> make_cusolver() {
    return std::make_unique<CusolverPeer<T>>();
}

#define INSTANTIATE(T) template std::unique_ptr<Cusolver<T>> make_cusolver();
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem::programs
