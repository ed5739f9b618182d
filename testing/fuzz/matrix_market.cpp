// Any bytes must give a matrix of the announced size with its guards intact, or a FileError that is fit for a terminal.
#include "support/matrix_market.hpp"

#include <tandem/tandem.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <sstream>

namespace {

using namespace tandem;
using namespace tandem::support;

constexpr Index longest_side = 200;

template <Scalar T>
void read(const std::string& text, Layout layout) try {
    MatrixMarketFile file(std::make_unique<std::istringstream>(text), "input");
    const bool fits = memory_shortage(file.rows(), file.cols(), sizeof(T), 1).empty();
    if (fits && std::max(file.rows(), file.cols()) > longest_side) return;  // valid, but slow
    const Dense<T> a = file.read<T>({layout, 1});
    if (a.rows() != file.rows() || a.cols() != file.cols() || !a.padding_intact()) std::abort();
} catch (const FileError& error) {
    const std::string_view message = error.what();
    const bool printable = std::ranges::all_of(message, [](char c) { return c >= ' ' && c <= '~'; });
    if (!message.starts_with("input:") || !printable) std::abort();
}

}  // namespace

// Dense can hold pinned memory, but is asked for none here, and so the fuzzer needs no libtandem.
int tandem_malloc_pinned(void** /*pointer*/, std::size_t /*bytes*/) { std::abort(); }
int tandem_free_pinned(void* /*pointer*/) { std::abort(); }
const char* tandem_last_error() { std::abort(); }

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string text(reinterpret_cast<const char*>(data), size);
    read<float>(text, Layout::column_major);
    read<std::complex<double>>(text, Layout::row_major);
    return 0;
}
