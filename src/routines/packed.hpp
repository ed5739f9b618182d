// The Hermitian eigenvalue routines in packed storage. The device unpacks the matrices, and goes on as for full ones.
#pragma once

#include "host/packed.hpp"
#include "routines/eigen.hpp"

namespace tandem::routines {

template <Scalar T, const Symbol& name>
struct PackedRoutine : HermitianRoutine<T> {
    static constexpr const Symbol& symbol = name;

    WorkspaceSizes least_workspace() const { return host::least_packed_workspace(*this); }

    // The host is taken to be as quick as with full storage, though its packed routines have no blocks.
    Cost cost(const eigen::Plan& plan) const {
        const auto [lines] = as_reals(this->n() * (this->is_generalized() ? 3 : 1));
        return HermitianRoutine<T>::cost(plan) + Cost::of_latency(tuning::packed_line_seconds * lines);
    }

    int on_host(const host::Lapack& lapack) const {
        return this->report(host::solve_packed_eigenproblem(lapack, name, *this, this->index_array));
    }

protected:
    void parse_ap(Arguments& check, EigenMethod how, char jobz, char range, char uplo, Index n, T* ap) {
        this->method = how;
        this->packed = true;
        this->parse_options(check, jobz, range, uplo, n);
        this->a = check.packed("ap", ap, n);
    }
};

template <Scalar T, const Symbol& name, EigenMethod how>
struct AllPackedEigenpairs : PackedRoutine<T, name> {
    static AllPackedEigenpairs parse(Arguments& check, char jobz, char uplo, Index n, T* ap, Real<T>* w, T* z,
                                     Index ldz) {
        AllPackedEigenpairs routine;
        routine.parse_ap(check, how, jobz, 'A', uplo, n, ap);
        routine.parse_values_and_z(check, w, z, ldz);
        return routine;
    }
};

template <Scalar T, const Symbol& name, EigenMethod how>
struct AllPackedGeneralizedEigenpairs : PackedRoutine<T, name> {
    static AllPackedGeneralizedEigenpairs parse(Arguments& check, Index itype, char jobz, char uplo, Index n, T* ap,
                                                T* bp, Real<T>* w, T* z, Index ldz) {
        AllPackedGeneralizedEigenpairs routine;
        routine.pencil = check.pencil(itype);
        routine.parse_ap(check, how, jobz, 'A', uplo, n, ap);
        routine.b = check.packed("bp", bp, n);
        routine.parse_values_and_z(check, w, z, ldz);
        return routine;
    }
};

template <Scalar T>
struct Hpevx : PackedRoutine<T, symbols::hpevx> {
    static Hpevx parse(Arguments& check, char jobz, char range, char uplo, Index n, T* ap, Real<T> vl, Real<T> vu,
                       Index il, Index iu, Real<T> abstol, std::int32_t* m, Real<T>* w, T* z, Index ldz,
                       std::int32_t* ifail) {
        Hpevx routine;
        routine.parse_ap(check, EigenMethod::bisection, jobz, range, uplo, n, ap);
        routine.parse_selection(check, vl, vu, il, iu, abstol);
        routine.parse_outputs(check, m, w, z, ldz, ifail);
        return routine;
    }
};

template <Scalar T>
struct Hpgvx : PackedRoutine<T, symbols::hpgvx> {
    static Hpgvx parse(Arguments& check, Index itype, char jobz, char range, char uplo, Index n, T* ap, T* bp,
                       Real<T> vl, Real<T> vu, Index il, Index iu, Real<T> abstol, std::int32_t* m, Real<T>* w, T* z,
                       Index ldz, std::int32_t* ifail) {
        Hpgvx routine;
        routine.pencil = check.pencil(itype);
        routine.parse_ap(check, EigenMethod::bisection, jobz, range, uplo, n, ap);
        routine.b = check.packed("bp", bp, n);
        routine.parse_selection(check, vl, vu, il, iu, abstol);
        routine.parse_outputs(check, m, w, z, ldz, ifail);
        return routine;
    }
};

template <Scalar T>
using Hpevd = AllPackedEigenpairs<T, symbols::hpevd, EigenMethod::divide_and_conquer>;
template <Scalar T>
using Hpev = AllPackedEigenpairs<T, symbols::hpev, EigenMethod::qr_iteration>;
template <Scalar T>
using Hpgvd = AllPackedGeneralizedEigenpairs<T, symbols::hpgvd, EigenMethod::divide_and_conquer>;
template <Scalar T>
using Hpgv = AllPackedGeneralizedEigenpairs<T, symbols::hpgv, EigenMethod::qr_iteration>;

}  // namespace tandem::routines
