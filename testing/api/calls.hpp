// What it takes to call a routine in a place.
#pragma once

#include <cstring>
#include <string_view>

#include "routines.hpp"
#include "support/device_dense.hpp"

namespace tandem::suites {

// A copy of a matrix in the memory that a place asks for.
template <Scalar T>
class Operand {
public:
    Operand(const Dense<T>& a, Storage storage, bool device) : host_(a, storage) {
        if (device) device_.emplace(host_, storage.padding);
    }
    Operand(const Dense<T>& a, const Place& place) : Operand(a, place.storage, place.form != Form::host) {}

    T* data() { return device_ ? device_->data() : host_.data(); }
    Index ld() const { return device_ ? device_->ld() : host_.ld(); }

    Dense<T> take() {
        if (device_) device_->download(host_);
        if (!host_.padding_intact() || (device_ && !device_->padding_intact())) ADD_FAILURE() << "a guard has changed";
        return std::move(host_);
    }

    void expect_still(const Dense<T>& original) {
        if (!same_bits(take(), original)) ADD_FAILURE() << "an input has changed";
    }

private:
    Dense<T> host_;
    std::optional<DeviceDense<T>> device_;
};

template <Scalar T>
Dense<T> take_triangle(Operand<T>& matrix, Part triangle, const Dense<T>& original) {
    Dense<T> result = matrix.take();
    Dense<T> expected(result, {});
    for_each_element(expected, [&](T& entry, Index i, Index j) {
        if (triangle == Part::lower ? i < j : i > j) entry = original(i, j);
    });
    if (!same_bits(result, expected)) ADD_FAILURE() << "the other triangle has changed";
    return result;
}

// ipiv, tau or w, held as floats because the API copies their bits.
template <typename Element>
class Array {
public:
    Array(const std::vector<Element>& values, const Place& place)
        : words_(words_of(values), by_columns, place.form == Form::gpu_with_device_arrays) {}
    Array(Index count, const Place& place) : Array(std::vector<Element>(count, Element(guard_value)), place) {}

    Element* data() { return reinterpret_cast<Element*>(words_.data()); }
    void expect_still(const std::vector<Element>& original) { words_.expect_still(words_of(original)); }

    std::vector<Element> take() {
        const Dense<float> words = words_.take();
        std::vector<Element> values(words.rows() / words_each);
        if (!values.empty()) std::memcpy(static_cast<void*>(values.data()), words.data(), words.rows() * sizeof(float));
        return values;
    }

private:
    static constexpr Index words_each = static_cast<Index>(sizeof(Element)) / 4;

    static Dense<float> words_of(const std::vector<Element>& values) {
        Dense<float> words(std::ssize(values) * words_each, 1);
        if (!values.empty()) std::memcpy(words.data(), values.data(), words.rows() * sizeof(float));
        return words;
    }

    Operand<float> words_;
};

inline void choose_route(const char* offload) {
    require(tandem_set_local("TANDEM_OFFLOAD", offload), "tandem_set_local");
}

inline void check_path(Route route, int info) {
    if (route == Route::automatic || info < 0) return;
    EXPECT_EQ(std::string_view(tandem_last_path()) == "host", route == Route::host) << tandem_last_path();
}

// Calls the host form or the _gpu form, whose argument lists differ only at their ends.
int call(const Place& place, bool empty, auto host_form, auto gpu_form, auto... arguments) {
    if (place.route != Route::automatic) choose_route(place.route == Route::device ? "always" : "never");
    const int layout = place.storage.layout == Layout::row_major ? TANDEM_ROW_MAJOR : TANDEM_COL_MAJOR;
    const int info = place.form == Form::host ? host_form(layout, arguments...) : gpu_form(arguments..., nullptr);
    choose_route(nullptr);
    if (!empty) check_path(place.route, info);
    return info;
}

inline Verdict returned(int info, int expected) {
    if (info == expected) return ::testing::AssertionSuccess();
    return ::testing::AssertionFailure() << "info is " << info << ", not " << expected << ". "
                                         << (info < 0 ? tandem_last_error() : "");
}

inline Verdict below_limit(FactorRatios ratios) {
    const Verdict residual = suites::below_limit("residual", ratios.residual);
    return residual ? suites::below_limit("orthogonality", ratios.orthogonality) : residual;
}

}  // namespace tandem::suites
