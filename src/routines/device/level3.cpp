#include "routines/level3.hpp"

#include "drivers/level3/tiled_blas.hpp"
#include "routines/device/entry.hpp"

namespace tandem::routines {

template <Scalar T>
int run(Context& context, const ProductRoutine<T>& routine, const TileLimits& limits) {
    const Product<T>& p = routine.product;
    const Index m = p.c.rows;
    const Index n = p.c.cols;
    const Index k = p.depth();
    const ProductTiling ideal(limits, m, n, k, p.term_count, any_capacity);
    TiledBlas<T>(context, limits, ideal.elements(), std::max(m * n, std::max(m, n) * k)).run(p);
    return 0;
}

template <Scalar T>
int run(Context& context, const TriangularRoutine<T>& routine, const TileLimits& limits) {
    const TriangularProduct<T>& p = routine.product;
    const Index order = p.a.rows;
    const Index breadth = p.side == Side::left ? p.b.cols : p.b.rows;
    const PanelTiling ideal(limits, order, breadth, any_capacity);
    TiledBlas<T>(context, limits, ideal.elements(), order * std::max(order, breadth)).run(p);
    return 0;
}

void add_level3(DeviceTable& table) { add_entries<TANDEM_LEVEL3_ROUTINES>(table); }

}  // namespace tandem::routines
