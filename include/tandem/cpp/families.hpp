// Generated from src/routines/signatures.toml. Do not edit.
#pragma once

#include <tandem/cpp/cholesky.hpp>
#include <tandem/cpp/condition.hpp>
#include <tandem/cpp/eigen.hpp>
#include <tandem/cpp/eigen_steps.hpp>
#include <tandem/cpp/indefinite.hpp>
#include <tandem/cpp/kernels.hpp>
#include <tandem/cpp/lq.hpp>
#include <tandem/cpp/lu.hpp>
#include <tandem/cpp/packed.hpp>
#include <tandem/cpp/pivoted_qr.hpp>
#include <tandem/cpp/qr.hpp>
#include <tandem/cpp/svd.hpp>
#include <tandem/cpp/triangular.hpp>

namespace tandem {
inline namespace v1 {
namespace detail::every_routine {

using v1::gecon;
using v1::gelqf;
using v1::gels;
using v1::gelsd;
using v1::gelss;
using v1::gelsy;
using v1::gemv;
using v1::gemvt;
using v1::geqp3;
using v1::geqrf;
using v1::geqrs;
using v1::gesdd;
using v1::gesv;
using v1::gesvd;
using v1::getrf;
using v1::getri;
using v1::getrs;
using v1::hecon;
using v1::heev;
using v1::heevd;
using v1::heevr;
using v1::heevx;
using v1::hegst;
using v1::hegv;
using v1::hegvd;
using v1::hegvx;
using v1::hemv;
using v1::hesv;
using v1::hetrd;
using v1::hetrf;
using v1::hetri;
using v1::hetrs;
using v1::hpev;
using v1::hpevd;
using v1::hpevx;
using v1::hpgv;
using v1::hpgvd;
using v1::hpgvx;
using v1::laswp;
using v1::orglq;
using v1::orgqr;
using v1::orgtr;
using v1::ormlq;
using v1::ormqr;
using v1::ormtr;
using v1::pocon;
using v1::posv;
using v1::potrf;
using v1::potri;
using v1::potrs;
using v1::spev;
using v1::spevd;
using v1::spevx;
using v1::spgv;
using v1::spgvd;
using v1::spgvx;
using v1::stedc;
using v1::sycon;
using v1::syev;
using v1::syevd;
using v1::syevr;
using v1::syevx;
using v1::sygst;
using v1::sygv;
using v1::sygvd;
using v1::sygvx;
using v1::symv;
using v1::sysv;
using v1::sytrd;
using v1::sytrf;
using v1::sytri;
using v1::sytrs;
using v1::transpose;
using v1::trcon;
using v1::trtri;
using v1::trtrs;
using v1::unglq;
using v1::ungqr;
using v1::ungtr;
using v1::unmlq;
using v1::unmqr;
using v1::unmtr;

}  // namespace detail::every_routine
}  // namespace v1
}  // namespace tandem
