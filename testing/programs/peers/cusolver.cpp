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
        const Array<T> tau(a.cols);
        const Array<int> info(1);
        const auto with_operands = [=, this](auto routine, auto... rest) {
            check(routine(handle(), CUBLAS_SIDE_LEFT, is_complex<T> ? CUBLAS_OP_C : CUBLAS_OP_T, narrow(b.rows),
                          narrow(b.cols), narrow(a.cols), native(a.data), narrow(a.ld), native(tau.data()),
                          native(b.data), narrow(b.ld), rest...));
        };
        int length = 0;
        with_operands(pick<T>(cusolverDnSormqr_bufferSize, cusolverDnDormqr_bufferSize, cusolverDnCunmqr_bufferSize,
                              cusolverDnZunmqr_bufferSize),
                      &length);
        const Array<T> work(length);
        return [=, blas = make_handle(cublasCreate, cublasDestroy)](Vectors<T>& in) {
            const auto one = std::bit_cast<Native<T>>(T(1));
            tau.upload(in.tau);
            with_operands(pick<T>(cusolverDnSormqr, cusolverDnDormqr, cusolverDnCunmqr, cusolverDnZunmqr),
                          native(work.data()), length, info.data());
            check(pick<T>(cublasStrsm, cublasDtrsm, cublasCtrsm, cublasZtrsm)(
                blas.get(), CUBLAS_SIDE_LEFT, CUBLAS_FILL_MODE_UPPER, CUBLAS_OP_N, CUBLAS_DIAG_NON_UNIT, narrow(a.cols),
                narrow(b.cols), &one, native(a.data), narrow(a.ld), native(b.data), narrow(b.ld)));
            return info.download().front();
        };
    }

    VendorCall<T> syevd(char jobz, char uplo, DeviceMatrix<T> a) override {
        const cusolverEigMode_t job = jobz == 'V' ? CUSOLVER_EIG_MODE_VECTOR : CUSOLVER_EIG_MODE_NOVECTOR;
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

    void laswp(DeviceMatrix<T> a, Index swaps, const Pivot* device_pivots) override {
        check(pick<T>(cusolverDnSlaswp, cusolverDnDlaswp, cusolverDnClaswp, cusolverDnZlaswp)(
            handle(), narrow(a.cols), native(a.data), narrow(a.ld), 1, narrow(swaps), device_pivots, 1));
    }

private:
    cusolverDnHandle_t handle() const { return handle_.get(); }
    cusolverDnParams_t params() const { return params_.get(); }

    std::shared_ptr<cusolverDnContext> handle_ = make_handle(cusolverDnCreate, cusolverDnDestroy);
    std::shared_ptr<cusolverDnParams> params_ = make_handle(cusolverDnCreateParams, cusolverDnDestroyParams);
};

}  // namespace

template <Scalar T>
std::unique_ptr<Cusolver<T>> make_cusolver() {
    return std::make_unique<CusolverPeer<T>>();
}

#define INSTANTIATE(T) template std::unique_ptr<Cusolver<T>> make_cusolver();
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem::programs
