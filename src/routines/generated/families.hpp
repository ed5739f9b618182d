// Generated from src/routines/signatures.toml. Do not edit.
#pragma once

#include "routines/device_table.hpp"

#define TANDEM_LU_ROUTINES Getrf, Getrs, Gesv, Getri
#define TANDEM_CHOLESKY_ROUTINES Potrf, Potrs, Posv, Potri
#define TANDEM_INDEFINITE_ROUTINES Sytrf, Hetrf, Sytrs, Hetrs, Sysv, Hesv, Sytri, Hetri, Sycon, Hecon
#define TANDEM_TRIANGULAR_ROUTINES Trtri, Trtrs
#define TANDEM_CONDITION_ROUTINES Gecon, Pocon, Trcon
#define TANDEM_QR_ROUTINES Geqrf, Geqrs, Orgqr, Ormqr, Gels
#define TANDEM_PIVOTED_QR_ROUTINES Geqp3, Gelsy
#define TANDEM_LQ_ROUTINES Gelqf, Orglq, Ormlq
#define TANDEM_EIGEN_ROUTINES Heevd, Heev, Heevr, Heevx, Hegvd, Hegv, Hegvx
#define TANDEM_EIGEN_STEPS_ROUTINES Hegst, Hetrd, Stedc, Orgtr, Ormtr
#define TANDEM_PACKED_ROUTINES Hpevd, Hpev, Hpevx, Hpgvd, Hpgv, Hpgvx
#define TANDEM_NONSYMMETRIC_ROUTINES Geev, Geevx, Gees, Geesx
#define TANDEM_NONSYMMETRIC_STEPS_ROUTINES Gebal, Gehrd, Orghr, Hseqr, Trevc
#define TANDEM_SVD_ROUTINES Gesdd, Gesvd, Gelsd, Gelss
#define TANDEM_LEVEL3_ROUTINES Gemm, Symm, Hemm, Trsm, Trmm, Syrk, Herk, Syr2k, Her2k

namespace tandem::routines {

void add_lu(DeviceTable& table);
void add_cholesky(DeviceTable& table);
void add_indefinite(DeviceTable& table);
void add_triangular(DeviceTable& table);
void add_condition(DeviceTable& table);
void add_qr(DeviceTable& table);
void add_pivoted_qr(DeviceTable& table);
void add_lq(DeviceTable& table);
void add_eigen(DeviceTable& table);
void add_eigen_steps(DeviceTable& table);
void add_packed(DeviceTable& table);
void add_nonsymmetric(DeviceTable& table);
void add_nonsymmetric_steps(DeviceTable& table);
void add_svd(DeviceTable& table);
void add_level3(DeviceTable& table);

inline DeviceTable device_table() {
    DeviceTable table{};
    add_lu(table);
    add_cholesky(table);
    add_indefinite(table);
    add_triangular(table);
    add_condition(table);
    add_qr(table);
    add_pivoted_qr(table);
    add_lq(table);
    add_eigen(table);
    add_eigen_steps(table);
    add_packed(table);
    add_nonsymmetric(table);
    add_nonsymmetric_steps(table);
    add_svd(table);
    add_level3(table);
    return table;
}

}  // namespace tandem::routines
