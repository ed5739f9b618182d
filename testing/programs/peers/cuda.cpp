#include "programs/peers/common.hpp"

namespace tandem::programs {
namespace {

template <Scalar T>
class LazyLibraries final : public Libraries<T> {
public:
    Cusolver<T>& cusolver() override {
        if (!cusolver_) cusolver_ = make_cusolver<T>();
        return *cusolver_;
    }
    Cublas<T>& cublas() override {
        if (!cublas_) cublas_ = make_cublas<T>();
        return *cublas_;
    }

private:
    std::unique_ptr<Cusolver<T>> cusolver_;
    std::unique_ptr<Cublas<T>> cublas_;
};

std::string version_from(auto get_property) {
    const auto part = [&](libraryPropertyType type) {
        int number = 0;
        check(get_property(type, &number));
        return std::to_string(number);
    };
    return part(MAJOR_VERSION) + "." + part(MINOR_VERSION) + "." + part(PATCH_LEVEL);
}

class CudaRuntime final : public Cuda {
public:
    double device_ms(const std::function<void()>& enqueue) override {
        check(cudaEventRecord(start_.get()));
        enqueue();
        check(cudaEventRecord(stop_.get()));
        check(cudaEventSynchronize(stop_.get()));
        float ms = 0;
        check(cudaEventElapsedTime(&ms, start_.get(), stop_.get()));
        return ms;
    }

    Index cache_bytes() override {
        int device = 0;
        int bytes = 0;
        check(cudaGetDevice(&device));
        check(cudaDeviceGetAttribute(&bytes, cudaDevAttrL2CacheSize, device));
        return bytes;
    }

    std::string versions() override {
        return "cuSOLVER " + version_from(cusolverGetProperty) + ", cuBLAS " + version_from(cublasGetProperty);
    }

private:
    void copy_bytes(const void* from, std::size_t from_pitch, void* to, std::size_t to_pitch, std::size_t width,
                    std::size_t height) override {
        if (width == 0 || height == 0) return;
        if (from_pitch == width && to_pitch == width) {
            check(cudaMemcpy(to, from, width * height, cudaMemcpyDefault));
        } else {
            check(cudaMemcpy2D(to, to_pitch, from, from_pitch, width, height, cudaMemcpyDefault));
        }
        check(cudaStreamSynchronize(nullptr));  // a copy to the device may return before it has arrived
    }

    Libraries<float>& libraries_for(float) override { return s_; }
    Libraries<double>& libraries_for(double) override { return d_; }
    Libraries<std::complex<float>>& libraries_for(std::complex<float>) override { return c_; }
    Libraries<std::complex<double>>& libraries_for(std::complex<double>) override { return z_; }

    std::shared_ptr<CUevent_st> start_ = make_handle(cudaEventCreate, cudaEventDestroy);
    std::shared_ptr<CUevent_st> stop_ = make_handle(cudaEventCreate, cudaEventDestroy);
    LazyLibraries<float> s_;
    LazyLibraries<double> d_;
    LazyLibraries<std::complex<float>> c_;
    LazyLibraries<std::complex<double>> z_;
};

}  // namespace
}  // namespace tandem::programs

tandem::programs::Cuda* tandem_make_peers() { return new tandem::programs::CudaRuntime; }
