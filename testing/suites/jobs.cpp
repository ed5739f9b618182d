#include "jobs.hpp"

#include <string_view>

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

#define INSTANTIATE(T) template std::vector<Job> jobs<T>(Index);
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

std::vector<Job> jobs_in_all_precisions(Index n) {
    std::vector<Job> all;
    for (const auto make : {jobs<float>, jobs<double>, jobs<std::complex<float>>, jobs<std::complex<double>>}) {
        for (Job& job : make(n)) all.push_back(std::move(job));
    }
    return all;
}

void expect_right(const std::vector<Job>& list, const Place& place, const char* side) {
    for (const Job& job : list) {
        SCOPED_TRACE(job.name + ", " + place.name);
        EXPECT_TRUE(job.run(place).right);
        if (side != nullptr) {
            const std::string_view path = tandem_last_path();
            EXPECT_EQ(path == "hybrid" || path == "gpu" ? "device" : path, side);
        }
    }
}

}  // namespace tandem::suites
