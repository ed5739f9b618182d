#include "support/device_dense.hpp"

#include <bit>

#include "support/api.hpp"

namespace tandem::support {
namespace {

template <Scalar T>
T* allocate(Index rows, Index cols) {
    void* pointer = nullptr;
    require(tandem_malloc_device(&pointer, std::max(array_bytes(rows, cols, sizeof(T)), sizeof(T))),
            "tandem_malloc_device");
    return static_cast<T*>(pointer);
}

template <Scalar T>
void copy_up(const Dense<T>& a, T* da, Index ldda) {
    require(api::setmatrix<T>(a.layout(), a.rows(), a.cols(), a.data(), a.ld(), da, ldda, nullptr), "setmatrix");
}

template <Scalar T>
void copy_down(const T* da, Index ldda, Dense<T>& a) {
    require(api::getmatrix<T>(a.layout(), a.rows(), a.cols(), da, ldda, a.data(), a.ld(), nullptr), "getmatrix");
}

template <Scalar T>
Dense<T> guards(Index rows, Index cols) {
    Dense<T> block(rows, cols);
    block.fill(guard_value);
    return block;
}

}  // namespace

template <Scalar T>
DeviceDense<T>::DeviceDense(Index rows, Index cols, Index padding)
    : rows_(rows),
      cols_(cols),
      ld_(std::max<Index>(rows, 1) + padding),
      data_(allocate<T>(ld_, cols), tandem_free_device) {
    if (ld_ > rows) copy_up(guards<T>(ld_ - rows, cols), data() + rows, ld_);
}

template <Scalar T>
void DeviceDense<T>::upload(const Dense<T>& a) {
    if (a.rows() != rows_ || a.cols() != cols_) throw std::logic_error("the matrices differ in shape");
    copy_up(a, data(), ld_);
}

template <Scalar T>
void DeviceDense<T>::download(Dense<T>& a) const {
    if (a.rows() != rows_ || a.cols() != cols_) throw std::logic_error("the matrices differ in shape");
    copy_down(data(), ld_, a);
}

template <Scalar T>
Dense<T> DeviceDense<T>::download() const {
    Dense<T> a(rows_, cols_);
    download(a);
    return a;
}

template <Scalar T>
bool DeviceDense<T>::padding_intact() const {
    if (ld_ == rows_) return true;
    Dense<T> padding(ld_ - rows_, cols_);
    copy_down(data() + rows_, ld_, padding);
    return same_bits(padding, guards<T>(ld_ - rows_, cols_));
}

DevicePivots::DevicePivots(std::span<const Pivot> pivots) : words_(std::ssize(pivots), 1) {
    Dense<float> words(words_.rows(), 1);
    for (Index i = 0; i < words.rows(); ++i) words(i, 0) = std::bit_cast<float>(pivots[i]);
    words_.upload(words);
}

std::vector<Pivot> DevicePivots::download() const {
    const Dense<float> words = words_.download();
    std::vector<Pivot> pivots(words.rows());
    for (Index i = 0; i < words.rows(); ++i) pivots[i] = std::bit_cast<Pivot>(words(i, 0));
    return pivots;
}

#define INSTANTIATE(T) template class DeviceDense<T>;
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem::support
