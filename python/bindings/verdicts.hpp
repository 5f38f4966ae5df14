#pragma once

#include "topoprint/matching/gallery.hpp"
#include "values.hpp"

namespace topoprint::python {

/// The fields of Python's `Verdict`, in order.
inline nb::typed<nb::tuple, nb::any, nb::ellipsis> fields_of(const Verdict& verdict) {
  return nb::make_tuple(verdict.method, name_in(kDecisions, verdict.decision), verdict.match, verdict.reason,
                        verdict.score, verdict.fmr, verdict.at_floor, verdict.accepted_fmr, verdict.simulated,
                        verdict.tries, verdict.capture_a, verdict.capture_b, verdict.check_resolution);
}

}  // namespace topoprint::python
