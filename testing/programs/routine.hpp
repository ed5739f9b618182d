// What a file in routines/ tells the program about itself.
#pragma once

#include <array>
#include <functional>
#include <string_view>

#include "programs/options.hpp"
#include "programs/table.hpp"

namespace tandem::programs {

enum class Category { solver, kernel, transfer };
enum class Shape { any, tall, wide, square, hermitian };

// Flags that only some routines take.
enum Flag : unsigned {
    nrhs_flag = 1,
    nb_flag = 2,
    uplo_flags = 4,
    jobz_flag = 8,
    trans_flags = 16,
    in_place_flag = 32,
    side_flag = 64,
    itype_flag = 128,
    fraction_flag = 256,
    depth_flag = 1U << 16  // a size may have a third part
};

// One matrix to run on: made from the recipe, or read from `file` if that is not empty.
struct Case {
    const Options& options;
    Shape shape;
    Size size;
    std::string file;

    template <Scalar T>
    support::Dense<T> matrix() const;

    // The cells that open this case's rows.
    Row describe(Size actual) const;
};

using Run = void (*)(const Case&, Table&);

struct Routine {
    std::string_view name;
    std::string_view complex_name = name;
    std::string_view summary;
    Category category;
    Shape shape = Shape::any;
    unsigned flags = 0;
    std::array<Run, 4> by_precision;  // s, d, c, z; a transfer has only d, and no letter in its name

    // As in "dgetrf".
    std::string driver_name(int precision) const {
        std::string text(precision < precision_index<std::complex<float>> ? name : complex_name);
        return category == Category::transfer ? text : "sdcz"[precision] + text;
    }
};

// Each routine's file has one of these at namespace scope.
struct Registration {
    explicit Registration(const Routine& routine) { all().push_back(routine); }

    static std::vector<Routine>& all() {
        static std::vector<Routine> routines;
        return routines;
    }
};

}  // namespace tandem::programs

#define TANDEM_EACH_PRECISION(run) \
    { run<float>, run<double>, run<std::complex<float>>, run<std::complex<double>> }
