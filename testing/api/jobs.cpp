#include "jobs.hpp"

#include <cmath>
#include <string_view>

#include "decompositions.hpp"
#include "eigen_steps.hpp"
#include "indefinite.hpp"
#include "lq.hpp"
#include "nonsymmetric.hpp"
#include "packed.hpp"
#include "rank.hpp"

namespace tandem::suites {
namespace {

template <Scalar T>
Outcome outcome(int info, const Verdict& right, const Dense<T>& input, const Dense<T>& output) {
    const Dense<T> packed(output, {});
    const std::string_view bytes(reinterpret_cast<const char*>(packed.data()),
                                 packed.rows() * packed.cols() * sizeof(T));
    return {info, right, same_bits(input, output), std::hash<std::string_view>()(bytes)};
}

template <Scalar T>
struct Inputs {
    explicit Inputs(Index n)
        : a(generate<T>(n, n)), b(generate<T>(n, 3, {.seed = 2})), lu(lapack_getrf(a)), qr(lapack_geqrf(a)) {}

    Dense<T> a;
    Dense<T> b;
    Lu<T> lu;
    Qr<T> qr;
};

// Outputs start as NaN.
template <Scalar T>
bool is_unwritten(const Dense<T>& output) {
    bool unwritten = true;
    for_each_element(output, [&](T entry, Index, Index) { unwritten = unwritten && std::isnan(std::real(entry)); });
    return unwritten;
}

template <Scalar T>
Job svd_job(JobLetters letters, const Dense<T>& a) {
    return {precision_letter<T> + std::string(letters.is_gesvd() ? "gesvd" : "gesdd"), [=](const Place& place) {
                const Svd<T> result = svd(letters, a, place);
                const bool untouched = same_bits(result.a, a) && (letters.first == 'O' || is_unwritten(result.u)) &&
                                       is_unwritten(result.vt);
                const std::size_t bits =
                    fingerprint(column_of(result.values)) ^ fingerprint(result.u) ^ fingerprint(result.vt);
                return Outcome{result.info, decomposes(result, a), untouched, bits};
            }};
}

// A last column of a few eps makes a fit with an rcond below that review its rank.
template <Scalar T>
Dense<T> with_doubtful_rank(Index m, Index n) {
    auto a = generate<T>(m, n, {.kind = "svd_arith", .cond = 2});
    for (Index i = 0; i < m; ++i) a(i, n - 1) *= 3 * Limits<T>::epsilon();
    return a;
}

template <Scalar T>
Job fit_job(FitRoutine routine, const Dense<T>& a) {
    const auto b = generate<T>(a.rows(), 3, {.seed = 2});
    return {
        precision_letter<T> + ::testing::PrintToString(routine), [=](const Place& place) {
            const Fit<T> result = fit(routine, a, b, Limits<T>::epsilon() / 2, place);
            const bool untouched = same_bits(result.a, a) && same_bits(block_of(result.b, {0, b.rows()}, {0, 3}), b);
            return Outcome{result.info, fits(result, a, b), untouched, fingerprint(result.x)};
        }};
}

// The triangles' inverses have no negative entry, so the estimates are exact, as are the host path's. The pivoted
// matrix is wide, and has a fixed column.
std::vector<Job> rank_jobs(Index n) {
    Dense<double> square = generate<double>(n, n, {"rand"});
    for_each_element(square,
                     [=](double& entry, Index i, Index j) { entry = i == j ? 1 : -entry / static_cast<double>(n); });
    const auto estimating = [](const char* name, const auto& run) {
        return Job{name, [run, expected = run(host_path).rcond](const Place& place) {
                       const Estimate<double> x = run(place);
                       return Outcome{x.info, same_estimate(x, expected), true, std::hash<double>()(x.rcond)};
                   }};
    };
    const auto a = generate<double>(n / 2 + 1, n);
    const auto b = generate<double>(a.rows(), 3, {.seed = 2});
    const auto fitting = [=](const Dense<double>& matrix, double rcond) {
        return Job{
            "dgelsy", [=](const Place& place) {
                const PivotedFit<double> fit = gelsy(matrix, b, rcond, place, {0, 1});
                const bool untouched = same_bits(fit.a, matrix) && same_bits(block_of(fit.b, {0, b.rows()}, {0, 3}), b);
                return Outcome{fit.info, solves(fit, matrix, b), untouched, fingerprint(fit.x)};
            }};
    };
    return {
        estimating("dgecon", [=](const Place& place) { return gecon('I', square, 1, place); }),
        estimating("dpocon", [=](const Place& place) { return pocon(Part::upper, square, 1, place); }),
        estimating("dtrcon",
                   [=](const Place& place) { return trcon('1', Part::upper, Diagonal::stored, square, place); }),
        {"dgeqp3",
         [=](const Place& place) {
             const PivotedQr<double> qr = geqp3(a, place, {0, 1});
             return outcome(qr.info, factors(qr, a, 1), a, qr.factors);
         }},
        fitting(a, 1e-12),
        fitting(with_doubtful_rank<double>(b.rows(), b.rows()), 1e-16),
    };
}

std::vector<Job> indefinite_jobs(Index n) {
    constexpr SymmetricForm form{Part::upper, false};
    const auto a = generate_symmetric<double>(form, n, {"saddle"});
    const auto b = generate<double>(n, 3, {.seed = 2});
    const Ldl<double> ldl = lapack_sytrf(form, a);
    const double norm = one_norm(a);
    const Dense<double> rcond = sycon(ldl, norm, host_path).x;
    return {
        {"dsysv",
         [=](const Place& place) {
             const auto [factored, solution] = sysv(form, a, b, place);
             Outcome result = outcome(solution.info, solves(solution, a, b), b, solution.x);
             result.untouched = result.untouched && same_bits(factored.factors, a);
             return result;
         }},
        {"dsytrs",
         [=](const Place& place) {
             const Solution<double> x = sytrs(ldl, b, place);
             return outcome(x.info, solves(x, a, b), b, x.x);
         }},
        {"dsytri",
         [=](const Place& place) {
             const Solution<double> x = sytri(ldl, place);
             return outcome(x.info, inverts(x, form, a), ldl.factors, x.x);
         }},
        {"dsycon",
         [=](const Place& place) {
             const Solution<double> x = sycon(ldl, norm, place);
             const double error = std::abs(x.x(0, 0) - rcond(0, 0)) / Limits<double>::epsilon();
             return outcome(x.info, succeeds(x.info, "rcond", error), column_of(std::vector<double>{guard_value}), x.x);
         }},
    };
}

// The upper triangle and the right side take the most steps.
std::vector<Job> eigen_step_jobs(Index n) {
    constexpr Part upper = Part::upper;
    const auto a = generate<double>(n, n, {.hermitian = true});
    const auto c = generate<double>(3, n);
    const Dense<double> factor = potrf(upper, definite<double>(n), host_path).x;
    const Reduction<double> reduction = sytrd(upper, a, host_path);
    const Dense<double> q = lapack_q(reduction);
    return {
        {"dsygst",
         [=](const Place& place) {
             const Pencil<double> factored{1, upper, a, &factor};
             const Solution<double> x = sygst(factored, place);
             return outcome(x.info, succeeds(x.info, "standard form", standard_form_ratio(factored, x.x)), a, x.x);
         }},
        {"dsytrd",
         [=](const Place& place) {
             const Reduction<double> x = sytrd(upper, a, place);
             return outcome(x.info, reduces(x, a), a, x.factors);
         }},
        {"dstedc",
         [=](const Place& place) {
             const Eigen<double> x = stedc('V', reduction.t, q, place);
             Outcome result = outcome(x.info, diagonalizes(x, a), q, x.a);
             result.untouched = result.untouched && x.values == reduction.t.d;
             return result;
         }},
        {"dorgtr",
         [=](const Place& place) {
             const Solution<double> x = orgtr(reduction, place);
             const double ratio = tridiagonal_form_ratios(a, upper, x.x, reduction.factors).worst();
             return outcome(x.info, succeeds(x.info, "Q", ratio), reduction.factors, x.x);
         }},
        {"dormtr",
         [=](const Place& place) {
             const Solution<double> x = ormtr(Side::right, Op::none, reduction, c, place);
             return outcome(x.info, succeeds(x.info, "product", rotation_ratio(Side::right, Op::none, q, c, x.x)), c,
                            x.x);
         }},
    };
}

// trevc gets a triangular matrix, since the host would take long over a Schur form.
std::vector<Job> nonsymmetric_jobs(Index n) {
    const Range all{0, n};
    const auto a = generate<double>(n, n);
    const auto reducible = reducible_and_unbalanced<double>(n);
    const Dense<double> h = hessenberg_part(a);
    const Qr<double> reduction = gehrd(a, all, host_path);
    const Dense<double> blank = guards<double>(n, n);
    Schur<double> triangle{0, h, Spectrum<double>::of_order(n), blank};
    for (Index i = 0; i < n; ++i) triangle.spectrum.stored[i] = h(i, i);
    for (Index i = 1; i < n; ++i) triangle.t(i, i - 1) = 0;

    const auto of_vectors = [=](const Eigensystem<double>& x, const Dense<double>& input, Normalization kind) {
        return Outcome{x.info, diagonalizes(x, input, kind),
                       same_bits(x.a, input) && same_bits(x.left, blank) && same_bits(x.right, blank),
                       fingerprint(x.left) ^ scramble(fingerprint(x.right))};
    };
    const auto of_form = [=](const Schur<double>& x, const Dense<double>& input) {
        return Outcome{x.info, triangularizes(x, input), same_bits(x.t, input) && same_bits(x.z, blank),
                       fingerprint(x.t) ^ fingerprint(x.z)};
    };
    return {
        {"dgeev", [=](const Place& place) { return of_vectors(geev(both_sides, a, place), a, Normalization::geev); }},
        {"dgeevx",
         [=](const Place& place) { return of_vectors(geev(both_sides, a, place, 'B', 'E'), a, Normalization::geev); }},
        {"dgees",
         [=](const Place& place) {
             const Schur<double> x = gees(true, a, place, selecting<double, is_stable>);
             Outcome result = of_form(x, a);
             if (result.right) result.right = is_sorted_by(is_stable, x);
             return result;
         }},
        {"dgebal",
         [=](const Place& place) {
             const Balanced<double> x = gebal('B', reducible, place);
             return outcome(x.info, balances(x, reducible), reducible, x.b);
         }},
        {"dgehrd",
         [=](const Place& place) {
             const Qr<double> x = gehrd(a, all, place);
             const double ratio = hessenberg_ratios(a, x.factors, x.tau).worst();
             return outcome(x.info, succeeds(x.info, "Hessenberg form", ratio), a, x.factors);
         }},
        {"dorghr",
         [=](const Place& place) {
             const Solution<double> q = orghr(reduction, all, place);
             const double ratio = similarity_ratios(a, q.x, hessenberg_part(reduction.factors)).worst();
             return outcome(q.info, succeeds(q.info, "Q", ratio), reduction.factors, q.x);
         }},
        {"dhseqr", [=](const Place& place) { return of_form(hseqr('S', 'I', h, all, blank, place), h); }},
        {"dtrevc",
         [=](const Place& place) {
             return of_vectors(trevc(both_sides, 'A', triangle, place), triangle.t, Normalization::trevc);
         }},
    };
}

// The generalized routine takes every step that the others do.
Job packed_job(Index n) {
    return {"dspgv", [a = generate<double>(n, n, {.hermitian = true}), b = definite<double>(n)](const Place& place) {
                const Pencil<double> pencil{1, Part::lower, a, &b};
                const Eigenpairs<double> x = packed_eigenpairs(pencil, {.twin = true}, place);
                bool untouched = same_bits(x.a, a) && same_bits(x.factor, b);
                for_each_element(x.z, [&](double entry, Index, Index) { untouched &= entry == guard_value; });
                return Outcome{x.info, diagonalizes(x, pencil), untouched, fingerprint(x.z) ^ fingerprint(x.factor)};
            }};
}

}  // namespace

template <Scalar T>
std::vector<Job> jobs(Index n) {
    const auto in = std::make_shared<const Inputs<T>>(n);
    std::vector<Job> list;
    const auto add = [&](const char* routine, std::function<Outcome(const Place&)> run) {
        list.push_back({precision_letter<T> + std::string(routine), std::move(run)});
    };
    add("getrf", [in](const Place& place) {
        const auto lu = getrf(in->a, place);
        return outcome(lu.info, factors(lu, in->a), in->a, lu.factors);
    });
    add("getrs", [in](const Place& place) {
        const auto solution = getrs('t', in->lu, in->b, place);
        return outcome(solution.info, solves(solution, in->a, in->b, Op::transpose), in->b, solution.x);
    });
    add("gesv", [in](const Place& place) {
        const auto [lu, solution] = gesv(in->a, in->b, place);
        Outcome result = outcome(solution.info, solves(solution, in->a, in->b), in->b, solution.x);
        result.untouched = result.untouched && same_bits(lu.factors, in->a);
        return result;
    });
    add("geqrf", [in](const Place& place) {
        const auto qr = geqrf(in->a, place);
        return outcome(qr.info, factors(qr, in->a), in->a, qr.factors);
    });
    add("geqrs", [in](const Place& place) {
        const auto solution = geqrs(in->qr, in->b, place);
        return outcome(solution.info, solves(solution, in->a, in->b), in->b, solution.x);
    });
    add(is_complex<T> ? "heevd" : "syevd", [in](const Place& place) {
        const auto eigen = syevd('v', 'u', in->a, place);
        return outcome(eigen.info, diagonalizes(eigen, in->a, Part::upper), in->a, eigen.a);
    });
    add(is_complex<T> ? "heevd" : "syevd", [in](const Place& place) {
        const auto eigen = syevd('n', 'l', in->a, place);
        Outcome result = outcome(eigen.info, has_spectrum(eigen, in->a), in->a, eigen.a);
        result.bits = outcome<Real<T>>(0, result.right, {}, column_of(eigen.values)).bits;
        return result;
    });
    return list;
}

template <Scalar T>
std::vector<Job> svd_jobs(Index n) {
    return {svd_job({'S'}, generate<T>(n, n)),
            svd_job({'N'}, generate<T>(n - 1, n)),
            svd_job({'O', 'A'}, generate<T>(n, n / 3)),
            fit_job(FitRoutine::gelsd, with_doubtful_rank<T>(n, n - 1)),
            fit_job(FitRoutine::gelss, generate<T>(n / 3, n)),
            svd_job({'A'}, generate<T>(n + 2, n, {"two_steps"}))};
}

std::vector<Job> compound_jobs(Index n) {
    const auto in = std::make_shared<const Inputs<double>>(n);
    const auto spd = std::make_shared<const Dense<double>>(definite<double>(n));
    const auto inverse = [](const Solution<double>& x, const Dense<double>& a, Part part, const Dense<double>& input) {
        return outcome(x.info, succeeds(x.info, "inverse", inverse_ratio(a, part, x.x)), input, x.x);
    };
    const auto product = [in](Side side, const Dense<double>& c, const Solution<double>& x,
                              const Dense<double>& input) {
        return outcome(
            x.info, succeeds(x.info, "product", reflection_ratio(side, Op::none, in->qr.factors, in->qr.tau, c, x.x)),
            input, x.x);
    };
    const auto system = [in](const Solved<double>& x, const Dense<double>& a) {
        Outcome result = outcome(x.info, solves(x, a, in->b), in->b, x.x);
        result.untouched = result.untouched && same_bits(x.factors, a);
        return result;
    };
    const auto eigen = [in, spd](const Request& request, const Place& place) {
        const Pencil<double> pencil{1, Part::upper, in->a, spd.get()};
        const Eigenpairs<double> pairs = eigenpairs(pencil, request, place);
        return outcome(pairs.info, diagonalizes(pairs, pencil), *spd, pairs.factor);
    };
    const Dense<double> u = potrf(Part::upper, *spd, host_path).x;
    Dense<double> r = u;
    for_each_element(r, [](double& entry, Index i, Index j) { entry = i > j ? 0 : entry; });
    const Dense<double> wide = block_of(in->a, {0, n / 2}, {0, n});
    const Lq<double> lq = lapack_gelqf(wide);
    return {
        {"dgetri", [=](const Place& place) { return inverse(getri(in->lu, place), in->a, Part::all, in->lu.factors); }},
        {"dposv", [=](const Place& place) { return system(posv(Part::lower, *spd, in->b, place), *spd); }},
        {"dpotri", [=](const Place& place) { return inverse(potri(Part::upper, u, place), *spd, Part::upper, u); }},
        {"dtrtri",
         [=](const Place& place) { return inverse(trtri(Part::upper, Diagonal::stored, r, place), r, Part::all, r); }},
        {"dtrtrs",
         [=](const Place& place) {
             const Solution<double> x = trtrs(Part::upper, Op::none, Diagonal::stored, r, in->b, place);
             return outcome(x.info, solves(x, r, in->b), in->b, x.x);
         }},
        {"dorgqr",
         [=](const Place& place) {
             return product(Side::left, generate<double>(n, n, {"identity"}), orgqr(in->qr, place), in->qr.factors);
         }},
        {"dormqr",
         [=](const Place& place) {
             return product(Side::right, wide, ormqr(Side::right, Op::none, in->qr, wide, place), wide);
         }},
        {"dgelqf",
         [=](const Place& place) {
             const Lq<double> x = gelqf(wide, place);
             return outcome(x.info, factors(x, wide), wide, x.factors);
         }},
        {"dorglq",
         [=](const Place& place) {
             const Solution<double> q = orglq(lq, place);
             return outcome(q.info, is_q(q, lq), lq.factors, q.x);
         }},
        {"dormlq",
         [=](const Place& place) {
             const Solution<double> x = ormlq(Side::left, Op::none, lq, in->b, place);
             return outcome(x.info, multiplies(x, Side::left, Op::none, lq, in->b), in->b, x.x);
         }},
        {"dgels", [=](const Place& place) { return system(gels(Op::none, in->a, in->b, place), in->a); }},
        {"dgels", [=](const Place& place) { return system(gels(Op::none, wide, in->b, place), wide); }},
        {"dsygvd", [=](const Place& place) { return eigen({}, place); }},
        {"dsygvx",
         [=](const Place& place) {
             return eigen({'V', 'I', 2, 3}, place);
         }},
    };
}

std::vector<Job> every_job(Index n) {
    std::vector<Job> all = jobs<double>(n);
    for (Job& job : compound_jobs(n)) all.push_back(std::move(job));
    for (Job& job : rank_jobs(n)) all.push_back(std::move(job));
    for (Job& job : indefinite_jobs(n)) all.push_back(std::move(job));
    for (Job& job : eigen_step_jobs(n)) all.push_back(std::move(job));
    all.push_back(packed_job(n));
    for (Job& job : nonsymmetric_jobs(n)) all.push_back(std::move(job));
    for (Job& job : svd_jobs<double>(n)) all.push_back(std::move(job));
    return all;
}

#define INSTANTIATE(T)                        \
    template std::vector<Job> jobs<T>(Index); \
    template std::vector<Job> svd_jobs<T>(Index);
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

std::vector<Job> jobs_in_all_precisions(Index n) {
    std::vector<Job> all;
    for (const auto make : {jobs<float>, jobs<double>, jobs<std::complex<float>>, jobs<std::complex<double>>}) {
        for (Job& job : make(n)) all.push_back(std::move(job));
    }
    for (const auto make :
         {svd_jobs<float>, svd_jobs<double>, svd_jobs<std::complex<float>>, svd_jobs<std::complex<double>>})
        all.push_back(make(n).front());
    return all;
}

void expect_right(const std::vector<Job>& list, const Place& place, const char* side) {
    for (const Job& job : list) {
        SCOPED_TRACE(job.name + ", " + place.name);
        EXPECT_TRUE(job.run(place).right);
        if (side != nullptr) {
            const std::string_view path = tandem_last_path();
            EXPECT_EQ(path == "hybrid" || path == "gpu" || path == "out-of-core" ? "device" : path, side);
        }
    }
}

}  // namespace tandem::suites
