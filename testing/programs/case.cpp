#include <stdexcept>

#include "programs/routine.hpp"
#include "support/checks.hpp"
#include "support/matrix_market.hpp"

namespace tandem::programs {
namespace {

// The input, the result, and what a peer or a check needs.
constexpr int host_copies = 3;

void expect_shape(const std::string& source, Shape shape, Size size) {
    const std::string matrix = source + "the matrix is " + std::to_string(size.m) + " x " + std::to_string(size.n);
    if (shape == Shape::tall && size.m < size.n) {
        throw std::invalid_argument(matrix + ", and this routine needs at least as many rows as columns");
    }
    if (shape == Shape::wide && size.m > size.n) {
        throw std::invalid_argument(matrix + ", and this routine needs at least as many columns as rows");
    }
    if ((shape == Shape::square || shape == Shape::hermitian) && size.m != size.n) {
        throw std::invalid_argument(matrix + ", and this routine needs a square one");
    }
}

template <Scalar T>
support::Dense<T> read(const std::string& path, Shape shape, support::Storage storage) {
    support::MatrixMarketFile file(path);
    expect_shape(path + ": ", shape, {file.rows(), file.cols()});
    support::Dense<T> a = file.read<T>(storage, host_copies);
    if (shape == Shape::hermitian && !support::is_hermitian(a)) {
        throw std::invalid_argument(path + ": the matrix is not " + (is_complex<T> ? "Hermitian" : "symmetric") +
                                    ", and this routine needs one that is");
    }
    return a;
}

}  // namespace

template <Scalar T>
support::Dense<T> Case::matrix() const {
    // This copy is only read, so pinning it would be wasted time.
    const support::Storage storage{.layout = options.storage.layout, .padding = options.storage.padding};
    if (!file.empty()) return read<T>(file, shape, storage);

    expect_shape("", shape, size);
    const std::string shortage = support::memory_shortage(size.m + storage.padding, size.n, sizeof(T), host_copies);
    if (!shortage.empty()) throw std::invalid_argument(shortage);
    support::Recipe recipe = options.recipe;
    recipe.hermitian = shape == Shape::hermitian;
    return support::generate<T>(size.m, size.n, recipe, storage);
}

Row Case::describe(Size actual) const {
    Row row;
    if (!file.empty()) {
        std::size_t width = 0;
        for (const std::string& name : options.files) width = std::max(width, name.size());
        row.push_back(text_cell("file", file, width));
    }
    if (shape != Shape::square && shape != Shape::hermitian) row.push_back(count_cell("m", actual.m));
    row.push_back(count_cell("n", actual.n));
    return row;
}

#define INSTANTIATE(T) template support::Dense<T> Case::matrix() const;
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem::programs
