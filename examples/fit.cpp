// Fits a Chebyshev series to exp(t) by least squares, in pinned memory.
#include <cmath>
#include <iostream>
#include <tandem/tandem.hpp>
#include <vector>

int main() try {
    constexpr tandem::Index samples = 300, terms = 20;
    std::vector<double, tandem::PinnedAllocator<double>> storage(samples * terms);
    const tandem::MatrixView a(storage.data(), samples, terms, tandem::Layout::row_major);
    std::vector<double> b(samples), tau(terms);
    for (int i = 0; i < samples; ++i) {
        const double t = 2 * (i + 0.5) / samples - 1;
        for (int k = 0; k < terms; ++k) a(i, k) = std::cos(k * std::acos(t));
        b[i] = std::exp(t);
    }

    tandem::geqrf(a, tau);
    tandem::geqrs(a, tau, tandem::view(b));

    // Every Chebyshev polynomial is 1 at t = 1.
    double e = 0;
    for (int k = 0; k < terms; ++k) e += b[k];
    const double error = std::abs(e - std::exp(1.0));
    std::cout << "geqrs took the " << tandem_last_path() << " path; the fit misses e by " << error << '\n';
    return error < 1e-12 ? 0 : 1;
} catch (const tandem::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
