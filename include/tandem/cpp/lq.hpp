// Part of <tandem/tandem.hpp>: LQ.
#pragma once

#include <tandem/cpp/reflectors.hpp>

namespace tandem {
inline namespace v1 {

TANDEM_FACTOR(gelqf)
TANDEM_FORM_Q(orglq, lq, wide)
TANDEM_FORM_Q(unglq, lq, wide)
TANDEM_APPLY_Q(ormlq, lq, wide)
TANDEM_APPLY_Q(unmlq, lq, wide)

}  // namespace v1
}  // namespace tandem
