#include "calls.hpp"
#include "packed.hpp"
#include "support/lapack.hpp"
#include "support/packing.hpp"

namespace tandem::suites {
namespace {

// run(host_form, gpu_form, lapacke_form, arguments...) makes the call.
template <Scalar T>
Eigenpairs<T> solve(const Pencil<T>& pencil, const Request& request, const Place& place, auto run) {
    const auto n = static_cast<int>(pencil.a.rows());
    const Layout layout = place.storage.layout;
    const Storage as_array{Layout::column_major, place.storage.padding, place.storage.memory};
    const Dense<T> full_b = pencil.b != nullptr ? *pencil.b : Dense<T>();
    Dense<T> guards(n, request.range == 'I' ? request.iu - request.il + 1 : n);
    guards.fill(guard_value);
    Operand<T> a(packed(pencil.a, pencil.triangle, layout), as_array, place.form != Form::host);
    Operand<T> b(packed(full_b, pencil.triangle, layout), as_array, place.form != Form::host);
    Operand<T> z(guards, place);
    Array<Real<T>> w(n, place);
    std::int32_t found = request.range != 0 ? -1 : n;
    std::vector<std::int32_t> ifail(2 * pencil.a.rows(), -1);

    const auto ldz = static_cast<int>(z.ld());
    const auto select = [&](auto... first) {
        return run(first..., static_cast<Real<T>>(request.vl), static_cast<Real<T>>(request.vu),
                   static_cast<int>(request.il), static_cast<int>(request.iu), static_cast<Real<T>>(request.abstol),
                   &found, w.data(), z.data(), ldz, ifail.data());
    };
    const char jobz = request.jobz;
    const auto uplo = static_cast<char>(pencil.triangle);
    const bool twin = request.twin;
    int info = 0;
    if (request.range == 0 && pencil.type == 0) {
        info = run(twin ? api::spev<T> : api::spevd<T>, twin ? api::spev_gpu<T> : api::spevd_gpu<T>,
                   twin ? lapack::spev<T> : lapack::spevd<T>, jobz, uplo, n, a.data(), w.data(), z.data(), ldz);
    } else if (request.range == 0) {
        info = run(twin ? api::spgv<T> : api::spgvd<T>, twin ? api::spgv_gpu<T> : api::spgvd_gpu<T>,
                   twin ? lapack::spgv<T> : lapack::spgvd<T>, pencil.type, jobz, uplo, n, a.data(), b.data(), w.data(),
                   z.data(), ldz);
    } else if (pencil.type == 0) {
        info = select(api::spevx<T>, api::spevx_gpu<T>, lapack::spevx<T>, jobz, request.range, uplo, n, a.data());
    } else {
        info = select(api::spgvx<T>, api::spgvx_gpu<T>, lapack::spgvx<T>, pencil.type, jobz, request.range, uplo, n,
                      a.data(), b.data());
    }

    std::vector<Real<T>> values = w.take();
    values.resize(std::max(found, 0));
    return {info,
            std::move(values),
            z.take(),
            unpacked(a.take(), pencil.triangle, layout, pencil.a),
            unpacked(b.take(), pencil.triangle, layout, full_b),
            std::move(ifail)};
}

}  // namespace

template <Scalar T>
Eigenpairs<T> packed_eigenpairs(const Pencil<T>& pencil, const Request& request, const Place& place) {
    return solve(pencil, request, place, [&](auto host_form, auto gpu_form, auto /*lapacke_form*/, auto... arguments) {
        return call(place, pencil.a.rows() == 0, host_form, gpu_form, arguments...);
    });
}

template <Scalar T>
Eigenpairs<T> lapack_packed_eigenpairs(const Pencil<T>& pencil, const Request& request, const Place& place) {
    const int layout = place.storage.layout == Layout::row_major ? LAPACK_ROW_MAJOR : LAPACK_COL_MAJOR;
    return solve(pencil, request, place, [=](auto /*host_form*/, auto /*gpu_form*/, auto routine, auto... arguments) {
        return routine(layout, arguments...);
    });
}

#define INSTANTIATE(T)                                                                        \
    template Eigenpairs<T> packed_eigenpairs(const Pencil<T>&, const Request&, const Place&); \
    template Eigenpairs<T> lapack_packed_eigenpairs(const Pencil<T>&, const Request&, const Place&);
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem::suites
