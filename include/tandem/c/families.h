/* Generated from src/routines/signatures.toml. Do not edit. */
#ifndef TANDEM_C_FAMILIES_H
#define TANDEM_C_FAMILIES_H

#include <tandem/c/cholesky.h>
#include <tandem/c/condition.h>
#include <tandem/c/eigen.h>
#include <tandem/c/eigen_steps.h>
#include <tandem/c/indefinite.h>
#include <tandem/c/kernels.h>
#include <tandem/c/lq.h>
#include <tandem/c/lu.h>
#include <tandem/c/nonsymmetric.h>
#include <tandem/c/nonsymmetric_steps.h>
#include <tandem/c/packed.h>
#include <tandem/c/pivoted_qr.h>
#include <tandem/c/qr.h>
#include <tandem/c/svd.h>
#include <tandem/c/triangular.h>

#endif
