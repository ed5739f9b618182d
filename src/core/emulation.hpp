#pragma once

namespace tandem {

// Which products in double precision go to cuBLAS's emulation on integer tensor cores.
enum class Emulation { off, large_products, always };

}  // namespace tandem
