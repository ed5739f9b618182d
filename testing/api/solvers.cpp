#include "solvers.hpp"

#include "calls.hpp"

namespace tandem::suites {
namespace {

// In lower case, which is accepted too.
char letter(auto option) { return static_cast<char>(static_cast<char>(option) - 'A' + 'a'); }

template <Scalar T>
char trans(Op op) {
    return letter(op == Op::none || is_complex<T> ? op : Op::transpose);
}

}  // namespace

template <Scalar T>
Solution<T> getri(const Lu<T>& lu, const Place& place) {
    Operand<T> matrix(lu.factors, place);
    Array<Pivot> pivots(lu.pivots, place);
    const int info = call(place, lu.pivots.empty(), api::getri<T>, api::getri_gpu<T>, lu.factors.rows(), matrix.data(),
                          matrix.ld(), pivots.data());
    pivots.expect_still(lu.pivots);
    return {info, matrix.take()};
}

template <Scalar T>
Solution<T> potrf(Part triangle, const Dense<T>& a, const Place& place) {
    Operand<T> matrix(a, place);
    const int info = call(place, a.rows() == 0, api::potrf<T>, api::potrf_gpu<T>, letter(triangle), a.rows(),
                          matrix.data(), matrix.ld());
    return {info, take_triangle(matrix, triangle, a)};
}

template <Scalar T>
Solution<T> potri(Part triangle, const Dense<T>& a, const Place& place) {
    Operand<T> matrix(a, place);
    const int info = call(place, a.rows() == 0, api::potri<T>, api::potri_gpu<T>, letter(triangle), a.rows(),
                          matrix.data(), matrix.ld());
    return {info, take_triangle(matrix, triangle, a)};
}

template <Scalar T>
Solution<T> potrs(Part triangle, const Dense<T>& a, const Dense<T>& b, const Place& place) {
    Operand<T> matrix(a, place);
    Operand<T> sides(b, place);
    const int info = call(place, b.stored().empty(), api::potrs<T>, api::potrs_gpu<T>, letter(triangle), b.rows(),
                          b.cols(), matrix.data(), matrix.ld(), sides.data(), sides.ld());
    matrix.expect_still(a);
    return {info, sides.take()};
}

template <Scalar T>
Solved<T> posv(Part triangle, const Dense<T>& a, const Dense<T>& b, const Place& place) {
    Operand<T> matrix(a, place);
    Operand<T> sides(b, place);
    const int info = call(place, a.rows() == 0, api::posv<T>, api::posv_gpu<T>, letter(triangle), b.rows(), b.cols(),
                          matrix.data(), matrix.ld(), sides.data(), sides.ld());
    return {{info, sides.take()}, take_triangle(matrix, triangle, a)};
}

template <Scalar T>
Solution<T> trtri(Part triangle, Diagonal diagonal, const Dense<T>& a, const Place& place) {
    Operand<T> matrix(a, place);
    const int info = call(place, a.rows() == 0, api::trtri<T>, api::trtri_gpu<T>, letter(triangle), letter(diagonal),
                          a.rows(), matrix.data(), matrix.ld());
    return {info, take_triangle(matrix, triangle, a)};
}

template <Scalar T>
Solution<T> trtrs(Part triangle, Op op, Diagonal diagonal, const Dense<T>& a, const Dense<T>& b, const Place& place) {
    Operand<T> matrix(a, place);
    Operand<T> rhs(b, place);
    const int info = call(place, a.rows() == 0, api::trtrs<T>, api::trtrs_gpu<T>, letter(triangle), letter(op),
                          letter(diagonal), a.rows(), b.cols(), matrix.data(), matrix.ld(), rhs.data(), rhs.ld());
    matrix.expect_still(a);
    return {info, rhs.take()};
}

template <Scalar T>
Solution<T> orgqr(const Qr<T>& qr, const Place& place) {
    Operand<T> matrix(qr.factors, place);
    Array<T> tau(qr.tau, place);
    const int info = call(place, qr.factors.cols() == 0, api::orgqr<T>, api::orgqr_gpu<T>, qr.factors.rows(),
                          qr.factors.cols(), std::ssize(qr.tau), matrix.data(), matrix.ld(), tau.data());
    tau.expect_still(qr.tau);
    return {info, matrix.take()};
}

template <Scalar T>
Solution<T> ormqr(Side side, Op op, const Qr<T>& qr, const Dense<T>& c, const Place& place) {
    Operand<T> matrix(qr.factors, place);
    Array<T> tau(qr.tau, place);
    Operand<T> sides(c, place);
    const int info =
        call(place, qr.tau.empty() || c.stored().empty(), api::ormqr<T>, api::ormqr_gpu<T>, letter(side), trans<T>(op),
             c.rows(), c.cols(), std::ssize(qr.tau), matrix.data(), matrix.ld(), tau.data(), sides.data(), sides.ld());
    matrix.expect_still(qr.factors);
    tau.expect_still(qr.tau);
    return {info, sides.take()};
}

template <Scalar T>
Solved<T> gels(Op op, const Dense<T>& a, const Dense<T>& b, const Place& place) {
    Operand<T> matrix(a, place);
    Operand<T> sides(b, place);
    const int info = call(place, b.stored().empty(), api::gels<T>, api::gels_gpu<T>, trans<T>(op), a.rows(), a.cols(),
                          b.cols(), matrix.data(), matrix.ld(), sides.data(), sides.ld());
    return {{info, sides.take()}, matrix.take()};
}

template <Scalar T>
Eigenpairs<T> eigenpairs(const Pencil<T>& pencil, const Request& request, const Place& place) {
    const Index n = pencil.a.rows();
    const bool vectors = request.jobz == 'V';
    const Index cols = request.range == 'I' ? request.iu - request.il + 1 : n;
    Dense<T> guards(n, request.range != 0 ? cols : 0);
    guards.fill(guard_value);
    Operand<T> a(pencil.a, place);
    Operand<T> b(pencil.b != nullptr ? *pencil.b : Dense<T>(), place);
    Operand<T> z(guards, place);
    Array<Real<T>> w(n, place);
    auto found = static_cast<std::int32_t>(request.range != 0 ? -1 : n);
    std::vector<std::int32_t> indices(2 * n, -1);

    const auto run = [&](auto host_form, auto gpu_form, auto... arguments) {
        return call(place, n == 0, host_form, gpu_form, arguments...);
    };
    const auto select = [&](auto... first) {
        return run(first..., static_cast<Real<T>>(request.vl), static_cast<Real<T>>(request.vu), request.il, request.iu,
                   static_cast<Real<T>>(request.abstol), &found, w.data(), z.data(), z.ld(), indices.data());
    };
    const char jobz = request.jobz;
    const char uplo = letter(pencil.triangle);
    const Index itype = pencil.type;
    const bool twin = request.twin;
    int info = 0;
    if (request.range == 0 && itype == 0) {
        info = run(twin ? api::syev<T> : api::syevd<T>, twin ? api::syev_gpu<T> : api::syevd_gpu<T>, jobz, uplo, n,
                   a.data(), a.ld(), w.data());
    } else if (request.range == 0) {
        info = run(twin ? api::sygv<T> : api::sygvd<T>, twin ? api::sygv_gpu<T> : api::sygvd_gpu<T>, itype, jobz, uplo,
                   n, a.data(), a.ld(), b.data(), b.ld(), w.data());
    } else if (itype == 0) {
        info = select(twin ? api::syevx<T> : api::syevr<T>, twin ? api::syevx_gpu<T> : api::syevr_gpu<T>, jobz,
                      request.range, uplo, n, a.data(), a.ld());
    } else {
        info = select(api::sygvx<T>, api::sygvx_gpu<T>, itype, jobz, request.range, uplo, n, a.data(), a.ld(), b.data(),
                      b.ld());
    }

    std::vector<Real<T>> values = w.take();
    values.resize(std::max(found, 0));
    Dense<T> after = vectors && request.range == 0 ? a.take() : take_triangle(a, pencil.triangle, pencil.a);
    Dense<T> factor = pencil.b != nullptr ? take_triangle(b, pencil.triangle, *pencil.b) : Dense<T>();
    return {info,  std::move(values), request.range == 0 ? after : z.take(),
            after, std::move(factor), std::move(indices)};
}

Verdict succeeds(int info, const char* name, double ratio) {
    return info != 0 ? returned(info, 0) : below_limit(name, ratio);
}

#define INSTANTIATE(T)                                                                              \
    template Solution<T> getri(const Lu<T>&, const Place&);                                         \
    template Solution<T> potrf(Part, const Dense<T>&, const Place&);                                \
    template Solution<T> trtri(Part, Diagonal, const Dense<T>&, const Place&);                      \
    template Solution<T> trtrs(Part, Op, Diagonal, const Dense<T>&, const Dense<T>&, const Place&); \
    template Solution<T> potri(Part, const Dense<T>&, const Place&);                                \
    template Solution<T> potrs(Part, const Dense<T>&, const Dense<T>&, const Place&);               \
    template Solved<T> posv(Part, const Dense<T>&, const Dense<T>&, const Place&);                  \
    template Solution<T> orgqr(const Qr<T>&, const Place&);                                         \
    template Solution<T> ormqr(Side, Op, const Qr<T>&, const Dense<T>&, const Place&);              \
    template Solved<T> gels(Op, const Dense<T>&, const Dense<T>&, const Place&);                    \
    template Eigenpairs<T> eigenpairs(const Pencil<T>&, const Request&, const Place&);
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem::suites
