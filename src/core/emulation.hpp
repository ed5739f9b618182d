#pragma once

namespace tandem {

// Which products in double precision go to cuBLAS's emulation on integer tensor cores.
enum class Emulation {
    off,
    large_products,  // where cuBLAS expects to gain
    always,          // the same sizes, whether it does or not
    every_product,   // what that becomes under TANDEM_BLOCK_SIZE, so that a small matrix takes the ways of a large one
};

}  // namespace tandem
