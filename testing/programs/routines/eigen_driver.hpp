#pragma once

#include "programs/host_peer.hpp"
#include "programs/solver.hpp"

// Registers an eigenvalue routine's driver, over the function run<T, generalized, selects> of the file that uses it.
#define TANDEM_EIGEN_DRIVER(real, hermitian_twin, generalized, selects, what)                            \
    template <Scalar T>                                                                                  \
    void real(const Case& test, Table& table) {                                                          \
        run<T, generalized, selects>(test, table, api::real<T>, api::real##_gpu<T>, lapack::real<T>);    \
    }                                                                                                    \
    const Registration real##_driver(                                                                    \
        {.name = #real,                                                                                  \
         .complex_name = #hermitian_twin,                                                                \
         .summary = "Times and checks " what ".",                                                        \
         .category = Category::solver,                                                                   \
         .shape = Shape::hermitian,                                                                      \
         .flags = nb_flag | uplo_flags | jobz_flag | (generalized)*itype_flag | (selects)*fraction_flag, \
         .by_precision = TANDEM_EACH_PRECISION(real)});
