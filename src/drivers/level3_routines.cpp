// The entries for level-3 BLAS.
#include "drivers/level3.hpp"
#include "drivers/routines.hpp"

namespace tandem {
namespace {

template <Scalar T>
void run_product(Call& call, const Product<T>& p) {
    Context context(call, Space::host);
    const Index m = p.c.rows;
    const Index n = p.c.cols;
    const Index k = p.depth();
    const ProductTiling ideal(call.plan.tiles, m, n, k, p.term_count, any_capacity);
    TiledBlas<T>(context, ideal.elements(), std::max(m * n, std::max(m, n) * k)).run(p);
}

template <Scalar T>
void run_triangular_product(Call& call, const TriangularProduct<T>& p) {
    Context context(call, Space::host);
    const Index order = p.a.rows;
    const Index breadth = p.side == Side::left ? p.b.cols : p.b.rows;
    const PanelTiling ideal(call.plan.tiles, order, breadth, any_capacity);
    TiledBlas<T>(context, ideal.elements(), order * std::max(order, breadth)).run(p);
}

}  // namespace

template <Scalar T>
void add_level3_routines(Routines<T>& table) {
    table.product = run_product;
    table.triangular_product = run_triangular_product;
}

#define INSTANTIATE(T) template void add_level3_routines(Routines<T>&);
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem
