#include "dispatch/boundary.hpp"

#include <exception>
#include <new>

#include "core/lifetime.hpp"

namespace tandem::dispatch {
namespace {

int remember(int code, const char* cause) noexcept {
    try {
        per_thread<Reports>().error = cause;
    } catch (const std::bad_alloc&) {  // the code alone must do
    }
    return code;
}

}  // namespace

int code_of_current_exception() noexcept {
    try {
        throw;
    } catch (const FailedAfterWriting&) {
        return TANDEM_ERROR_DEVICE_FAILED;
    } catch (const Error& error) {
        return remember(error.code(), error.what());
    } catch (const std::bad_alloc&) {
        return remember(TANDEM_ERROR_HOST_MEMORY, "out of memory");
    } catch (const std::length_error&) {
        return remember(TANDEM_ERROR_HOST_MEMORY, "out of memory");
    } catch (const std::exception& error) {
        return remember(TANDEM_ERROR_INTERNAL, error.what());
    } catch (...) {
        return remember(TANDEM_ERROR_INTERNAL, "an exception of unknown type");
    }
}

}  // namespace tandem::dispatch
